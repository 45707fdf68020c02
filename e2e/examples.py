"""The folders of examples/, as the tests apply them."""

import re
from contextlib import contextmanager
from pathlib import Path

from e2e.harness.choice import workload_image

EXAMPLES = Path(__file__).parents[1] / "examples"


def apply_example(hub, name):
    """In the order of `kubectl apply -f FOLDER`. Clusters that pull nothing get the one image that they have."""
    text = "\n---\n".join(file.read_text() for file in sorted((EXAMPLES / name).iterdir()))
    if image := workload_image():
        text = re.sub(r"(?<= image: )\S+", image, text)
    hub.kubectl("apply", "--filename=-", stdin=text)


@contextmanager
def example(hub, name):
    """Removes it from the hub afterwards."""
    try:
        apply_example(hub, name)
        yield
    finally:
        hub.kubectl("delete", f"--filename={EXAMPLES / name}", "--wait=false", "--ignore-not-found")
