"""Programs that outlive the command that started them.

Each is recorded by its id and its start time, so a stranger that was given the same id later is never signalled.
"""

import asyncio
import json
import os
import signal
import subprocess
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

import psutil

from fleethub.local.errors import LocalFleetError

START_SECONDS = 180
STOP_SECONDS = 20
POLL_SECONDS = 0.1
# These would act as flags of our agents and of etcd.
_WITHHELD_VARIABLES = ("FLEETHUB_", "ETCD_")


class Process:
    def __init__(self, name: str, record: Path, log: Path) -> None:
        self.name, self.log, self._record = name, log, record
        self._child: subprocess.Popen[bytes] | None = None
        self._run_offset = 0
        self.command: Sequence[str | Path] = ()
        self.variables: dict[str, str] = {}
        """With `command`, how it was last started from here."""

    def start(self, command: Sequence[str | Path], **variables: str) -> None:
        """A restart appends to the log."""
        if self.running:
            raise LocalFleetError(f"{self.name} is already running: stop it first")
        self.command, self.variables = command, variables
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(_WITHHELD_VARIABLES)}
        with self.log.open("ab" if self._record.exists() else "wb") as log:
            self._run_offset = log.tell()
            self._child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self._record.parent,
                env=inherited | variables,
                start_new_session=True,
            )
        pid = self._child.pid
        self._record.write_text(json.dumps({"pid": pid, "started": _started(psutil.Process(pid))}))

    @property
    def pid(self) -> int | None:
        """None unless the recorded process still runs."""
        if self._child:
            return self._child.pid if self._child.poll() is None else None
        with suppress(FileNotFoundError, json.JSONDecodeError, psutil.Error):
            record = json.loads(self._record.read_text())
            process = psutil.Process(record["pid"])
            if abs(_started(process) - record["started"]) < 1 and process.status() != psutil.STATUS_ZOMBIE:
                return process.pid
        return None

    @property
    def running(self) -> bool:
        return self.pid is not None

    def send(self, number: signal.Signals) -> None:
        if pid := self.pid:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def stop(self, number: signal.Signals) -> int | None:
        """The exit code, which only the command that started the process can know."""
        self.send(number)
        deadline = monotonic() + STOP_SECONDS
        while self.running:
            if monotonic() > deadline:
                raise LocalFleetError(f"{self.name} still runs {STOP_SECONDS} s after {number.name}: see {self.log}")
            sleep(0.01)
        return self._child.returncode if self._child else None

    def log_text(self) -> str:
        return self.log.read_text(errors="replace")

    def log_of_this_run(self) -> str:
        return self.log.read_bytes()[self._run_offset :].decode(errors="replace")

    async def until(self, goal: str, reached: Callable[[], Awaitable[object]]) -> None:
        """Wait for something that this process brings about. `goal` continues "did not ..."."""
        deadline = monotonic() + START_SECONDS
        while not await reached():
            if not self.running:
                last_words = self.log_of_this_run().strip().rpartition("\n")[2][:200]
                raise LocalFleetError(f"{self.name} exited and did not {goal} ({last_words}): see {self.log}")
            if monotonic() > deadline:
                raise LocalFleetError(f"{self.name} did not {goal} in {START_SECONDS} s: see {self.log}")
            await asyncio.sleep(POLL_SECONDS)


def _started(process: psutil.Process) -> float:
    """Counted from boot, so that setting the clock does not disown the process."""
    return process.create_time() - psutil.boot_time()
