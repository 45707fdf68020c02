"""The folder of one local fleet: `kubeconfig`, `logs/` and `state/`. Anything else in it is left alone."""

import shlex
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fleethub.local.errors import LocalFleetError
from fleethub.local.locks import try_lock
from fleethub.local.processes import Process

_MARKER = ".fleethub"


class FleetDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.kubeconfig = self.path / "kubeconfig"
        self.logs = self.path / "logs"
        self.state = self.path / "state"
        self._records = self.state / "processes"
        self._processes: dict[str, Process] = {}

    @property
    def down_command(self) -> str:
        return f"fleethub down --dir {shlex.quote(str(self.path))}"

    def kubeconfig_of(self, cluster: str, user: str = "admin") -> Path:
        return self.state / cluster / f"{user}.kubeconfig"

    def process(self, name: str) -> Process:
        return self._processes.setdefault(name, Process(name, self._records / name, self.logs / f"{name}.log"))

    def running(self) -> list[Process]:
        recorded = (self.process(record.name) for record in sorted(self._records.glob("*")))
        return [process for process in recorded if process.running]

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Take the folder for a new fleet. If the block fails or is interrupted, what it started is stopped."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            with self._locked():
                self._claim()
                try:
                    yield
                except BaseException:
                    self._clear()
                    raise
        except OSError as error:
            culprit = error.filename or self.path
            raise LocalFleetError(f"cannot use {culprit}: {error.strerror}: fix it or choose another --dir") from error

    def stop(self) -> int:
        """Stop the fleet and remove all but its logs. Returns how many processes were running."""
        if not _ours(self.state):
            return 0
        with self._locked():
            return self._clear()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with try_lock(self.path) as held:
            if not held:
                raise LocalFleetError(f"another command is starting or stopping the fleet in {self.path}: wait for it")
            yield

    def _claim(self) -> None:
        for entry, vouching in ((self.state, self.state), (self.kubeconfig, self.state), (self.logs, self.logs)):
            if (entry.exists() or entry.is_symlink()) and not _ours(vouching):
                raise LocalFleetError(f"{entry} exists and is not fleethub's: move it or choose another --dir")
        if self.running():
            raise LocalFleetError(f"a fleet is already running in {self.path}: stop it with `{self.down_command}`")
        if _ours(self.state):
            self._clear()  # what a crash or a reboot left
        for folder in (self.state, self.logs):
            folder.mkdir(mode=0o700, exist_ok=True)
            (folder / _MARKER).touch()
        self._records.mkdir()

    def _clear(self) -> int:
        # The state is thrown away, so nothing is gained by waiting for a graceful shutdown.
        running = self.running()
        for process in running:
            process.send(signal.SIGKILL)
        for process in running:
            process.stop(signal.SIGKILL)
        self.kubeconfig.unlink(missing_ok=True)
        shutil.rmtree(self.state)
        self._processes.clear()
        return len(running)


def _ours(folder: Path) -> bool:
    return (folder / _MARKER).is_file()
