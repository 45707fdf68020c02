import subprocess
import sys

SCRIPT = """
import sys, kube.connection
print(sum(name.startswith("kubernetes_asyncio.client.models.") for name in sys.modules))
from kubernetes_asyncio.client import V1Pod, models
print(models.V1Pod is V1Pod)
"""


def test_the_generated_models_load_only_when_asked_for():
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], text=True).split() == ["0", "True"]
