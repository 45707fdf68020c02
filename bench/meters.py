"""What the operating system says of a process. Linux only."""

import re
from pathlib import Path

import psutil

from fleethub.local.processes import Process


def cpu_seconds(process: Process) -> float:
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system


def peak_megabytes(process: Process) -> float:
    found = re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) * 1024 / 1e6 if found else float("nan")
