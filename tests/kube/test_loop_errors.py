import asyncio

from structlog.testing import capture_logs

from kube.process import run_until_signalled


async def fail_in_the_loop(message):
    asyncio.get_running_loop().call_exception_handler({"message": message, "exception": RuntimeError("closed")})


def test_a_tls_connection_that_breaks_is_one_warning(caplog):
    with capture_logs() as logged:
        run_until_signalled(fail_in_the_loop("Fatal error on SSL protocol"))
    assert logged == [{"event": "connection lost", "error": "closed", "log_level": "warning"}]
    assert not caplog.records


def test_any_other_error_in_the_loop_keeps_its_traceback(caplog):
    run_until_signalled(fail_in_the_loop("Task exception was never retrieved"))
    assert "RuntimeError: closed" in caplog.text
