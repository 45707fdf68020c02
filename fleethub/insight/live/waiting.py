"""Waits until placements are rolled out."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from time import monotonic

from fleethub.insight.catching_up import lag_of
from fleethub.insight.live.listings import for_catching_up
from fleethub.insight.live.reading import read_picture
from fleethub.insight.live.selected import with_selected
from fleethub.insight.live.watching import Watcher
from fleethub.insight.overview import PlacementRow, cells_of, placement_row
from fleethub.insight.phases import Phase
from fleethub.insight.picture import Name, Picture
from fleethub.insight.settings import HubSettings
from kube.client import Client
from kube.errors import ApiError, KubeError

PAUSE_SECONDS = 0.2


@dataclass(frozen=True)
class Waited:
    picture: Picture
    failure: str = ""
    timed_out: bool = False


@dataclass(frozen=True)
class Wait:
    client: Client
    watcher: Watcher
    settings: HubSettings
    show: Callable[[Sequence[PlacementRow]], None]

    async def until_complete(self, only: Name | None, timeout: float, patience: float) -> Waited:
        """A failure ends the wait once it has lasted `patience` seconds: many pass by themselves."""
        deadline, failing_since = monotonic() + timeout, dict[Name, float]()
        while True:
            picture = self.watcher.picture()
            placements = {only: picture.placement(only)} if only else picture.placements
            rows = {name: placement_row(picture, it, cells_of(picture, name)) for name, it in placements.items()}
            self.show(list(rows.values()))
            failing_since = {it: failing_since.get(it, monotonic()) for it in rows if rows[it].phase is Phase.FAILED}
            for name, since in failing_since.items():
                if monotonic() - since >= patience:
                    return Waited(picture, f"{name} has failed: {rows[name].message}")
            missing = self.watcher.outage or next(
                (f"{k}: {it.message}" for k, it in rows.items() if not it.complete), ""
            )
            missing = missing or await self._lag(list(rows))
            if not missing:
                return Waited(picture)
            if monotonic() >= deadline:
                return Waited(picture, f"timed out after {timeout:g} s: {missing}", timed_out=True)
            await asyncio.sleep(PAUSE_SECONDS)
            await self.watcher.changed(min(1, deadline - monotonic()))

    async def _lag(self, names: Sequence[Name]) -> str:
        for name in names:
            try:
                stored = await read_picture(self.client, for_catching_up(name))
                picture = await with_selected(self.client, stored, self.settings.propagation)
            except KubeError as error:
                if isinstance(error.__cause__, ApiError) and error.__cause__.code == 403:
                    continue  # one who may read only statuses has to go by them
                return str(error)
            # The hub may have begun on the edits since the watched picture was taken.
            row = placement_row(picture, picture.placement(name), cells_of(picture, name))
            if lag := lag_of(picture, name, self.settings) or ("" if row.complete else row.message or "It is not done"):
                return f"{name}: {lag}"
        return ""
