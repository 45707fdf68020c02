"""The taint that keeps new picks off a member."""

from apis.cluster import MemberCluster, Taint
from fleethub.operations.editing import Missing, edit
from kube.client import Client
from kube.resource import Json, Key

CORDON = Taint(key="cordon-key", value="cordon-value", effect="NoSchedule")


async def set_cordon(client: Client, cluster: str, *, cordoned: bool) -> bool:
    """Other taints stay. Returns whether anything changed."""

    def change(member: Json) -> Json | None:
        taints = member["spec"].get("taints", [])
        others = [taint for taint in taints if Taint.model_validate(taint) != CORDON]
        if cordoned == (others != taints):
            return None
        return {"spec": {"taints": [*others, CORDON.to_json()] if cordoned else others or None}}

    try:
        return await edit(client, MemberCluster.api, Key("", cluster), change)
    except Missing as error:
        raise Missing(f"{error}: `kubectl get memberclusters` lists them") from None
