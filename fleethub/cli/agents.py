"""`fleethub hub` and `fleethub member`. Every flag can also come from a FLEETHUB_* variable."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from apis.names import HUB_LEASE, SYSTEM_NAMESPACE
from fleethub.cli.values import duration, member_name

if TYPE_CHECKING:
    from kube.process import Serving


def flag(name: str, description: str, **options: Any) -> Any:
    return typer.Option(f"--{name}", help=description, envvar=_variable(name), **options)


def switch(name: str, description: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=description, envvar=_variable(name))


def _variable(name: str) -> str:
    return "FLEETHUB_" + name.upper().replace("-", "_")


def seconds_flag(name: str, description: str) -> Any:
    """A flag whose default is given as text, and which the command receives as seconds."""
    return flag(name, description, parser=duration, metavar="DURATION")


Kubeconfig = Annotated[Path | None, flag("kubeconfig", "This cluster's kubeconfig. Default: in-cluster credentials.")]
Context = Annotated[str | None, flag("context", "The context to use in --kubeconfig. Default: its current one.")]
Listen = Annotated[str, flag("listen", "Where to serve probes and metrics. Port 0 picks one.", metavar="HOST:PORT")]
NoLeaderElect = Annotated[bool, flag("no-leader-elect", "Work without a Lease. Only safe with a single replica.")]
LeaseSeconds = Annotated[int, flag("lease-seconds", "How long a crashed leader's Lease lasts.", min=2)]
Namespace = Annotated[str, flag("namespace", "The namespace of the agent's Lease and configuration.")]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], flag("log-level", "The lowest level to log.")]
Seconds = Any

DEFAULT_LISTEN = "127.0.0.1:8080"


def hub(
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    listen: Listen = DEFAULT_LISTEN,
    no_leader_elect: NoLeaderElect = False,
    lease_seconds: LeaseSeconds = 15,
    namespace: Namespace = SYSTEM_NAMESPACE,
    log_level: LogLevel = "info",
    unhealthy_threshold: Annotated[
        Seconds,
        seconds_flag("cluster-unhealthy-threshold", "The least silence that makes a member Healthy=False."),
    ] = "60s",
    force_delete_wait: Annotated[
        Seconds,
        seconds_flag("force-delete-wait-time", "How long a deleted member has to confirm that it left."),
    ] = "15m",
    snapshot_interval: Annotated[
        Seconds, seconds_flag("resource-snapshot-creation-minimum-interval", "The least time between two revisions.")
    ] = "0",
    collection_time: Annotated[
        Seconds, seconds_flag("resource-changes-collection-duration", "How long to collect changes for a revision.")
    ] = "0",
    skipped_namespaces: Annotated[
        str, flag("skipped-propagating-namespaces", "More namespaces that are never placed, separated by , or ;.")
    ] = "",
    skipped_apis: Annotated[
        str,
        flag(
            "skipped-propagating-apis",
            "More APIs that are never placed: group, group/version or group/version/Kind,Kind, joined by ;.",
        ),
    ] = "",
    allowed_apis: Annotated[str, flag("allowed-propagating-apis", "The only APIs that are placed, in that form.")] = "",
    plugins: Annotated[
        list[str] | None, flag("scheduler-plugin", "A scheduler plugin to add. Repeatable.", metavar="MODULE:CLASS")
    ] = None,
    spread_policy: Annotated[
        Literal["MaxFillup", "EvenSpread", "Subsets", "Weighted"],
        flag("spread-policy", "The policy of a ReplicaSpread that names none."),
    ] = "MaxFillup",
    export_profiles: Annotated[
        bool, switch("enable-cluster-inventory-apis", "Keep a ClusterProfile for each member, in --namespace.")
    ] = True,
) -> None:
    """Run the hub's controllers."""
    from hub.agent import run_hub
    from hub.scheduler.plugins import load_plugins
    from hub.selection.rules import PropagationRules
    from hub.settings import Settings
    from kube.connection import Credentials
    from kube.process import run_until_signalled

    try:
        settings = Settings(
            unhealthy_threshold=unhealthy_threshold,
            force_delete_wait=force_delete_wait,
            snapshot_interval=snapshot_interval,
            collection_time=collection_time,
            propagation=PropagationRules.parse(skipped_namespaces, skipped_apis, allowed_apis),
            plugins=load_plugins(plugins or ()),
            spread_policy=spread_policy,
            profile_namespace=namespace if export_profiles else None,
        )
    except ValueError as error:
        raise typer.BadParameter(str(error)) from error
    serving = _serving(listen, namespace, None if no_leader_elect else HUB_LEASE, lease_seconds, log_level)
    run_until_signalled(run_hub(Credentials(kubeconfig, context), serving, settings))


def member(
    name: Annotated[str, flag("name", "The name of this cluster's MemberCluster on the hub.", callback=member_name)],
    hub_kubeconfig: Annotated[Path, flag("hub-kubeconfig", "The kubeconfig for the hub.")],
    kubeconfig: Kubeconfig = None,
    context: Context = None,
    listen: Listen = DEFAULT_LISTEN,
    no_leader_elect: NoLeaderElect = False,
    lease_seconds: LeaseSeconds = 15,
    namespace: Namespace = SYSTEM_NAMESPACE,
    log_level: LogLevel = "info",
) -> None:
    """Run a member cluster's agent."""
    from kube.connection import Credentials
    from kube.process import run_until_signalled
    from member_agent.agent import run_member

    serving = _serving(listen, namespace, None if no_leader_elect else "fleethub-member", lease_seconds, log_level)
    credentials = Credentials(kubeconfig, context)
    run_until_signalled(run_member(name, Credentials(hub_kubeconfig), credentials, serving, namespace))


def _serving(listen: str, namespace: str, lease: str | None, lease_seconds: int, log_level: str) -> "Serving":
    from kube.logs import configure_logs
    from kube.probes import Address
    from kube.process import Serving
    from kube.resource import Key

    configure_logs(log_level)
    try:
        return Serving(Address.parse(listen), Key(namespace, lease) if lease else None, lease_seconds)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--listen") from error
