"""JSON merge patches (RFC 7386)."""

from kube.resource import Json


def difference(old: Json, new: Json) -> Json:
    """The merge patch that turns `old` into `new`."""
    patch: Json = dict.fromkeys(old.keys() - new.keys())
    for name, value in new.items():
        if old.get(name) != value:
            both_maps = isinstance(value, dict) and isinstance(old.get(name), dict)
            patch[name] = difference(old[name], value) if both_maps else value
    return patch
