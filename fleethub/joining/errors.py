"""The one kind of failure of joining and leaving."""

from kube.errors import KubeError


class JoinError(KubeError):
    """The text has the cause and the cure, and never a credential."""
