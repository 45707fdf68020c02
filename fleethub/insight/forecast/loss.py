"""A picture without some of its members."""

from collections.abc import Iterable
from dataclasses import replace

from apis.cluster import MemberCluster
from fleethub.insight.errors import InputError, suggestion
from fleethub.insight.picture import Picture, require_cluster


def lost_members(picture: Picture, names: Iterable[str], labels: Iterable[str]) -> list[str]:
    """Each of `labels` is key=value. One that no member has is a mistake, which would pass for a harmless loss."""
    lost = set(names)
    for name in sorted(lost):
        require_cluster(name, picture.fleet)
    for label in labels:
        key, equals, value = label.partition("=")
        if not (key and equals):
            raise InputError(f"--without-label {label}: give KEY=VALUE, such as zone=east")
        values = {name: it.labels[key] for name, it in picture.fleet.items() if key in it.labels}
        if not values:
            keys = {key for it in picture.fleet.values() for key in it.labels}
            in_full = sorted(it for it in keys if it.endswith(f"/{key}"))
            cure = f"did you mean {in_full[0]}?" if in_full else suggestion(key, keys)
            raise InputError(f"no member has the label {key}: {cure}")
        if value not in values.values():
            raise InputError(f"no member has the label {label}: {suggestion(value, values.values())}")
        lost |= {name for name, it in values.items() if it == value}
    return sorted(lost)


def without(picture: Picture, members: Iterable[str]) -> Picture:
    """As if their MemberClusters were deleted."""
    gone = {(MemberCluster.api.group, MemberCluster.api.kind, "", name) for name in members}
    return replace(picture, records={it: record for it, record in picture.records.items() if it not in gone})
