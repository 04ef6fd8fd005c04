"""A mod's campaigns as a picture: the missions, the ways between them, and the globals that go along each way."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from openrts.analysis.campaign import Mission, Routes, Stop
from openrts.english import suggestion
from openrts.formats.errors import InputError
from openrts.formats.ini import Ini
from openrts.report.picture import Arrow, Box, Look, Picture
from openrts.scenario.gamedata import GameData
from openrts.scenario.mapless import global_names
from openrts.scenario.records import Variable
from openrts.scenario.strings import read_strings

_LOOKS = {
    "CAMPAIGN": Look("#86bdf7", "ellipse", "([{}])"),
    "MISSION": Look("#f2c261", "box", "[{}]"),
    "CARRIER": Look("#7fd6a4", "box", "[{}]"),  # a mission that sets or tests a global
    "FAULT": Look("#f4a6a0", "box", "[{}]"),
}
_LABEL_WIDTH = 50
_Key = Path | str  # a mission is one box, at however many stages it is played


def draw_campaigns(routes: Routes, data: GameData, name: str | None = None) -> Picture:
    """Draw every campaign, or the one with that ID or description. A description may be a label."""
    strings = read_strings(data, Ini(()))
    titles = {each.id: strings.get(each.name) or each.name for each in routes.mod.campaigns}
    return _Drawing(routes, global_names(data), _chosen(routes, titles, name)).picture(titles)


def _chosen(routes: Routes, titles: Mapping[str, str], name: str | None) -> list[Stop]:
    mod, firsts = routes.mod, routes.first_stops
    if not firsts:
        raise InputError(mod.path, f"has no campaign in a {mod.file_name('Battle')} or a {mod.file_name('Stages')}")
    if name is None:
        return firsts
    wanted = {name.lower(), *(key.lower() for key, title in titles.items() if title.lower() == name.lower())}
    if chosen := [stop for stop in firsts if stop.campaign.lower() in wanted]:
        return chosen
    ids = [stop.campaign for stop in firsts]
    raise InputError(mod.path, f"has no campaign {name!r}{suggestion(name, ids) or '; it has ' + ', '.join(ids)}")


def _key(stop: Stop) -> _Key:
    return stop.path or stop.row.value.lower()


class _Drawing:
    def __init__(self, routes: Routes, variables: Mapping[int, Variable], firsts: list[Stop]) -> None:
        self._routes, self._variables, self._firsts = routes, variables, firsts
        self._stops = list(dict.fromkeys((*firsts, *routes.later_than(firsts))))

    def picture(self, titles: Mapping[str, str]) -> Picture:
        stops_of: dict[_Key, list[Stop]] = {}
        for stop in self._stops:
            stops_of.setdefault(_key(stop), []).append(stop)
        places = {key: place for place, key in enumerate(stops_of, len(self._firsts))}
        boxes = [_box("CAMPAIGN", titles.get(stop.campaign, ""), f"campaign {stop.campaign}") for stop in self._firsts]
        boxes += map(self._mission_box, stops_of.values())
        arrows = [Arrow(place, places[_key(stop)]) for place, stop in enumerate(self._firsts)]
        arrows += (Arrow(places[tail], places[head], lines) for (tail, head), lines in self._ways().items())
        return Picture("campaigns", "TB", boxes, arrows)

    def _named(self, number: int) -> str:
        variable = self._variables.get(number)
        return f"{number} {variable.name}" if variable and variable.name else f"global {number}"

    def _mission_box(self, stops: list[Stop]) -> Box:
        routes, file = self._routes, stops[0].file_name
        if (mission := routes.mission_at(stops[0])) is None:
            return _box("FAULT", file, "can't be read") if stops[0].path else _box("FAULT", file, "missing")
        uses = list(self._uses(mission, stops))
        title = [mission.name] * (mission.name != mission.path.stem)
        if mission.exit.ends_campaign:
            return _box("CARRIER" if uses else "MISSION", *title, file, *uses, "the end")._replace(is_bold=True)
        if not all(routes.next_stops[stop] for stop in stops):
            return _box("FAULT", *title, file, *uses, "the campaign can't go on")
        return _box("CARRIER" if uses else "MISSION", *title, file, *uses)

    def _uses(self, mission: Mission, stops: list[Stop]) -> Iterator[str]:
        routes = self._routes
        for number in sorted(mission.tested - routes.supplied):
            is_met = True in routes.values_brought(mission, number) or mission.may_write(number, True)
            yield f"tests {self._named(number)}" + " (never set)" * (not is_met)
        read = routes.read_after(stops)
        for number in sorted({use.number for use in mission.writes} - routes.supplied):
            if mission.may_write(number, True):
                yield f"sets {self._named(number)}" + " (never read)" * (read is not None and number not in read)
            if mission.may_write(number, False):
                yield f"clears {self._named(number)}"

    def _ways(self) -> dict[tuple[_Key, _Key], list[str]]:
        """A way names the globals that can be set on it, as far as a mission from there on tests them."""
        routes = self._routes
        pairs = [(stop, later) for stop in self._stops for later in routes.next_stops[stop]]
        ways: dict[tuple[_Key, _Key], list[str]] = {(_key(stop), _key(later)): [] for stop, later in pairs}
        ahead = {stop: self._tested_at([stop, *routes.later_than([stop])]) for stop in self._stops}
        for number in sorted(self._tested_at(self._stops)):
            values: dict[tuple[_Key, _Key], set[bool]] = {}
            for before, after in routes.walk([number]).steps:
                if before.stop in ahead and number in ahead[after.stop]:
                    values.setdefault((_key(before.stop), _key(after.stop)), set()).add(number in after.globals)
            for way, seen in values.items():
                if True in seen:
                    ways[way].append(" " + "maybe " * (False in seen) + self._named(number))
        return ways

    def _tested_at(self, stops: Iterable[Stop]) -> set[int]:
        missions = filter(None, map(self._routes.mission_at, stops))
        return {number for mission in missions for number in mission.tested} - self._routes.supplied


def _box(kind: str, *lines: str) -> Box:
    return Box([part for line in lines for part in textwrap.wrap(line, _LABEL_WIDTH, max_lines=2)], kind, _LOOKS[kind])
