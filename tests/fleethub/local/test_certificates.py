import asyncio
import ssl

from fleethub.local.certificates import Authority


async def test_both_sides_pass_the_strict_verification_of_newer_pythons(tmp_path):
    authority = Authority(tmp_path)

    def context(purpose, pair):
        made = ssl.create_default_context(purpose, cafile=authority.certificate)
        made.load_cert_chain(*pair)
        made.verify_mode = ssl.CERT_REQUIRED
        made.verify_flags |= ssl.VERIFY_X509_STRICT
        return made

    def tell_group(_, writer):
        subject = dict(name for (name,) in writer.get_extra_info("peercert")["subject"])
        writer.write(subject["organizationName"].encode())
        writer.close()

    serving = context(ssl.Purpose.CLIENT_AUTH, authority.issue("server"))
    calling = context(ssl.Purpose.SERVER_AUTH, authority.issue("admin", group="system:masters"))
    async with await asyncio.start_server(tell_group, "127.0.0.1", 0, ssl=serving) as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname(), ssl=calling)
        assert await reader.read() == b"system:masters"
        writer.close()
