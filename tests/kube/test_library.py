import subprocess
import sys

from kube.library import generated_model

SCRIPT = """
import sys, kube.connection
print(sum(name.startswith("kubernetes_asyncio.client.models.") for name in sys.modules))
from kubernetes_asyncio.client import V1Pod, models
print(models.V1Pod is V1Pod)
"""


def test_the_generated_models_load_only_when_asked_for():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split() == ["0", "True"]


def test_every_generated_model_is_found_by_its_name():
    from kubernetes_asyncio.client import models

    assert models.V1Pod  # asking for one loads them all
    every = {name: model for name, model in vars(models).items() if name[0].isupper()}
    assert len(every) > 500
    assert {name: generated_model(name) for name in every} == every
    assert generated_model("V1Absent") is None
