"""The `existing` provider: the contexts of a kubeconfig, on which the charts run real pods."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from apis.names import SYSTEM_NAMESPACE
from e2e.harness.cluster import Cluster
from e2e.harness.fleet import Fleet
from e2e.harness.loop import run
from e2e.harness.pods import AgentPods
from e2e.harness.programs import FLEETHUB, output_of
from e2e.harness.providers import MEMBERS
from e2e.harness.waiting import condition
from fleethub.charts import chart_path
from fleethub.local.agents import HUB_TIMING
from fleethub.local.binaries import install_binaries
from fleethub.local.errors import LocalFleetError
from fleethub.local.files import write_private
from fleethub.local.members import HUB, ZONE_LABEL

NAMES = (HUB, *(member.name for member in MEMBERS))


@contextmanager
def existing_fleet(
    path: Path, kubeconfig: Path, contexts: Sequence[str], image: str = "", hub_url: str = ""
) -> Iterator[Fleet]:
    """The hub's context comes first. Given an image, the charts are installed or upgraded, and they stay."""
    if len(contexts) != len(NAMES):
        raise LocalFleetError(f"name {len(NAMES)} contexts in FLEETHUB_E2E_CONTEXTS, for {', '.join(NAMES)}")
    run(install_binaries(print))
    if image:
        _install(kubeconfig, contexts, image, hub_url)
    with ExitStack() as stack:
        hub, *members = (
            stack.enter_context(Cluster.connected(name, _extract(kubeconfig, context, path / f"{name}.kubeconfig")))
            for name, context in zip(NAMES, contexts, strict=True)
        )
        _require_only_our_members(hub)
        agents = {member.name: AgentPods(member, "member", ours=bool(image)) for member in members}
        yield Fleet(hub, {member.name: member for member in members}, AgentPods(hub, "hub", ours=bool(image)), agents)


def _install(kubeconfig: Path, contexts: Sequence[str], image: str, hub_url: str) -> None:
    repository, _, tag = image.rpartition(":")
    if not repository or "/" in tag:
        raise LocalFleetError(f"FLEETHUB_E2E_IMAGE is {image}: give it as REPOSITORY:TAG")
    hub, values = contexts[0], f"--set=image.repository={repository},image.tag={tag}"
    place = (f"--kube-context={hub}", f"--namespace={SYSTEM_NAMESPACE}", "--create-namespace")
    timing = f"--set=extraArgs={{{','.join(HUB_TIMING)}}}"
    output_of(
        kubeconfig, "helm", "upgrade", "--install", "hub-agent", chart_path("hub"), *place, values, timing, "--wait"
    )
    for member, context in zip(MEMBERS, contexts[1:], strict=True):
        flags = [f"--hub-context={hub}", f"--member-context={context}", f"--label={ZONE_LABEL}={member.zone}"]
        flags += ["--heartbeat-seconds=2", values, *([f"--hub-url={hub_url}"] if hub_url else [])]
        output_of(kubeconfig, *FLEETHUB, "join", member.name, *flags)


def _extract(kubeconfig: Path, context: str, file: Path) -> Path:
    view = output_of(kubeconfig, "kubectl", "config", "view", "--minify", "--flatten", f"--context={context}")
    return write_private(file, view.encode())


def _require_only_our_members(hub: Cluster) -> None:
    """The tests place on every member, and delete some: they must never meet a fleet that is in use."""
    found = {
        each["metadata"]["name"]: (each["metadata"].get("labels", {}).get(ZONE_LABEL), condition(each, "Joined"))
        for each in hub.list("MemberCluster")
    }
    wanted = {member.name: member.zone for member in MEMBERS}
    zones = {name: zone for name, (zone, _) in found.items()}
    if zones != wanted or any(joined.get("status") != "True" for _, joined in found.values()):
        raise LocalFleetError(
            f"the tests need exactly the joined members {wanted}, by {ZONE_LABEL}, and the hub has {zones}: "
            "use clusters that are only for testing, and set FLEETHUB_E2E_IMAGE to have them joined"
        )
