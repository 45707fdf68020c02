"""The manifests that one cluster is sent."""

from apis.model import Json
from fleethub.insight.errors import InputError
from fleethub.insight.explain import explain
from fleethub.insight.observing import known_refusal, observed
from fleethub.insight.picture import Name, Picture
from fleethub.insight.settings import HubSettings
from hub.scheduler.bindings import live_by_cluster
from hub.works.render import Renderer, Unrenderable


def manifests_for(picture: Picture, name: Name, cluster: str, settings: HubSettings) -> list[Json]:
    """As the cluster's binding has them, so a cluster that a rollout has not reached shows its older revision."""
    placement = picture.placement(name)
    seen = observed(picture, placement, refused=bool(known_refusal(placement)))
    binding = live_by_cluster(picture.bindings(name)).get(cluster)
    if seen is None or binding is None:
        (why,) = explain(picture, name, settings).only(cluster).clusters
        raise InputError(f"{name} is not on {cluster}. {why.reason}")
    if not binding.delivered:
        raise InputError(f"{name} has picked {cluster}, and no rollout has reached it: see `fleethub status`")
    rendering = Renderer(seen, {}).render(binding)
    if isinstance(rendering, Unrenderable):
        raise InputError(f"{name} cannot be rendered for {cluster}: {rendering.message}")
    return [obj for work in rendering for obj in work.bundle.objects]
