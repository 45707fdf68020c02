"""ClusterProfile, of SIG Multicluster's cluster inventory API. The hub exports one for each member."""

from typing import Annotated

from pydantic import Field

from apis.conditions import Condition
from apis.meta import AGE, Api, Column, Object, Time, condition_column
from apis.model import Json, Model, Rule, Schema


class ClusterManager(Model):
    """The system that keeps this profile."""

    rules = (Rule("self == oldSelf", "clusterManager cannot change: create a new ClusterProfile"),)

    name: str
    """Its name."""


class ClusterProfileSpec(Model):
    """What the cluster is called, and by whom."""

    cluster_manager: ClusterManager
    display_name: str = ""
    """The cluster's name, for people."""


class NamedExtension(Model):
    """Settings for one client or plugin."""

    name: str
    """Whom they are for."""
    extension: Annotated[Json, Schema({"x-kubernetes-preserve-unknown-fields": True})]
    """The settings."""


class ClusterAccess(Model):
    """How to reach the cluster, as in a kubeconfig."""

    server: str
    """The API server's URL. Empty if the member does not report it."""
    certificate_authority: str = Field("", alias="certificate-authority")
    """The path of a certificate authority's file."""
    certificate_authority_data: Annotated[str, Schema(format="byte")] = Field("", alias="certificate-authority-data")
    """The certificate authority, as PEM."""
    disable_compression: bool = Field(False, alias="disable-compression")
    """Whether answers are to come uncompressed."""
    insecure_skip_tls_verify: bool = Field(False, alias="insecure-skip-tls-verify")
    """Whether the server's certificate goes unchecked."""
    proxy_url: str = Field("", alias="proxy-url")
    """The proxy to go through."""
    tls_server_name: str = Field("", alias="tls-server-name")
    """The name to expect in the server's certificate."""
    extensions: tuple[NamedExtension, ...] = ()
    """Settings for particular clients."""


class AccessProvider(Model):
    """One way to the cluster."""

    name: str
    """The provider's name."""
    cluster: ClusterAccess | None = None


class ProfileProperty(Model):
    """One fact about the cluster."""

    name: Annotated[str, Schema(minLength=1, maxLength=253)]
    """Its name."""
    value: Annotated[str, Schema(minLength=1, maxLength=1024)]
    """Its value."""
    last_observed_time: Time | None = None
    """When it was read."""


class ClusterVersion(Model):
    """What the cluster runs."""

    kubernetes: str = ""
    """The Kubernetes version."""


class ClusterProfileStatus(Model):
    """What is known of the cluster."""

    conditions: tuple[Condition, ...] = ()
    """ControlPlaneHealthy."""
    version: ClusterVersion | None = None
    access_providers: tuple[AccessProvider, ...] = ()
    """The ways to the cluster."""
    credential_providers: tuple[AccessProvider, ...] = ()
    """The former name of accessProviders."""
    properties: tuple[ProfileProperty, ...] = ()
    """Facts about the cluster."""


class ClusterProfile(Object):
    """A cluster in the inventory that multi-cluster tools share."""

    api = Api(
        "multicluster.x-k8s.io",
        "ClusterProfile",
        "clusterprofiles",
        namespaced=True,
        version="v1alpha1",
        also_served=(),
        columns=(
            condition_column("Healthy", "ControlPlaneHealthy"),
            Column("Version", ".status.version.kubernetes"),
            AGE,
        ),
    )

    spec: ClusterProfileSpec
    status: ClusterProfileStatus = ClusterProfileStatus()
