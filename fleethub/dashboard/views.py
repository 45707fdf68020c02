"""What the page is sent. Pure."""

from dataclasses import replace

from apis.model import Json
from fleethub.insight.detail import detail
from fleethub.insight.explain import explain
from fleethub.insight.overview import cells_of, overview
from fleethub.insight.phases import Phase
from fleethub.insight.picture import Name, Picture
from fleethub.insight.settings import HubSettings
from fleethub.insight.wire import wire


def fleet_view(picture: Picture) -> Json:
    """The grid. A placement's cells are one character for each member: the rank of its phase, or a dot."""
    cells = {name: cells_of(picture, name) for name in picture.placements}
    state = overview(picture, cells)
    members = sorted((replace(it, last_heartbeat=None) for it in state.members), key=lambda it: it.name)
    placements = []
    for row in state.placements:
        own = cells[Name(row.namespace, row.name)]
        column = [own.get(member.name) for member in members]
        replicas = {str(index): it.replicas for index, it in enumerate(column) if it and it.replicas is not None}
        codes = "".join(str(it.phase.rank) if it else "." for it in column)
        placements.append(wire(row) | {"cells": codes, "replicas": replicas})
    return {"phases": wire(list(Phase)), "members": wire(members), "placements": placements, "warnings": state.warnings}


def placement_view(picture: Picture, name: Name, cluster: str, settings: HubSettings) -> Json:
    """With a cluster, the rows and explanations are cut down to it. Shares and stages stay whole."""
    state, explanation = detail(picture, name), explain(picture, name, settings)
    if cluster:
        state = replace(state, clusters=[it for it in state.clusters if it.name == cluster])
        explanation = replace(explanation, clusters=[it for it in explanation.clusters if it.name == cluster])
    else:
        state = replace(state, clusters=[it for it in state.clusters if it.phase is not Phase.AVAILABLE])
    return {"status": wire(state), "explanation": wire(explanation)}
