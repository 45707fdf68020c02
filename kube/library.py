"""The few parts of kubernetes-asyncio that we use, without its generated models and API classes.

Its packages import all of those as they load, which is a quarter of a command's start and memory that no agent needs.
So their `__init__` runs only if someone asks for a name that it defines.
"""

# ruff: noqa: E402

import pkgutil
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from types import ModuleType
from typing import Any


def _deferred(name: str) -> ModuleType:
    spec = find_spec(name)
    assert spec and spec.loader
    package, loader = module_from_spec(spec), spec.loader

    def load_for(attribute: str) -> object:
        del package.__getattr__
        loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"], sys.modules[name] = load_for, package
    parent, _, child = name.rpartition(".")
    if parent:
        setattr(sys.modules[parent], child, package)
    return package


if "kubernetes_asyncio" not in sys.modules:
    _deferred("kubernetes_asyncio")
    _client = _deferred("kubernetes_asyncio.client")
    _deferred("kubernetes_asyncio.client.models")
    import_module("kubernetes_asyncio.client.rest")
    # The kubeconfig loader takes these two from the package.
    vars(_client)["Configuration"] = import_module("kubernetes_asyncio.client.configuration").Configuration
    vars(_client)["ApiClient"] = import_module("kubernetes_asyncio.client.api_client").ApiClient

from kubernetes_asyncio.client import Configuration
from kubernetes_asyncio.client.rest import RESTClientObject
from kubernetes_asyncio.config import ConfigException, load_incluster_config, load_kube_config

__all__ = ["ConfigException", "Configuration", "RESTClientObject", "load_incluster_config", "load_kube_config"]


def generated_model(name: str) -> Any:
    """The class of this name, such as V1PodSpec, loaded without all the others. None if there is none."""
    module = _model_modules().get(name.lower())
    return getattr(import_module(module), name) if module else None


@cache
def _model_modules() -> dict[str, str]:
    models = sys.modules["kubernetes_asyncio.client.models"]
    return {it.name.replace("_", ""): f"{models.__name__}.{it.name}" for it in pkgutil.iter_modules(models.__path__)}
