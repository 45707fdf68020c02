"""The local fleet's one kind of failure."""

from kube.errors import KubeError


class LocalFleetError(KubeError):
    """A local fleet cannot be started or used. The text is one line with the cause and the cure."""
