"""`python -m fleethub.local.nodes KUBECONFIG...` simulates the nodes of those clusters."""

import sys
from pathlib import Path

from fleethub.local.nodes.simulator import simulate_nodes
from kube.connection import Credentials
from kube.logs import configure_logs
from kube.process import run_until_signalled
from kube.tasks import run_together

configure_logs("info")
run_until_signalled(run_together(*(simulate_nodes(Credentials(Path(file))) for file in sys.argv[1:])))
