"""What the page needs to draw a map: its cells, its houses' colours and its objects' tracks."""

import base64
import colorsys
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from openrts.analysis.causes import Node, NodeKind
from openrts.analysis.recording import CELL_PARTS, Place, Pose, Track
from openrts.scenario import Land, Rect, Scenario
from openrts.scenario.grid import index_of
from openrts.scenario.meanings import Effect
from openrts.scenario.parameters import decode
from openrts.terminal import inert

Color = tuple[int, ...]
TRACK_FORMAT = {"fields": ["frame", *Pose._fields], "places": [p.name.lower() for p in Place], "parts": CELL_PARTS}
_COMMON_RESOURCE = range(102, 122)  # the overlay numbers of green tiberium, and of ore
# Hue, saturation and value, as in the rules' [Colors]. These serve where the rules have none.
_USUAL_COLORS = {
    "gold": (32, 170, 255),
    "darkred": (0, 225, 255),
    "grey": (0, 0, 195),
    "darkblue": (153, 215, 210),
    "purple": (200, 200, 190),
}
_SPARE_HUES = (32, 0, 155, 85, 18, 128, 196, 228)
_SPARE_SATURATION = 190
_MOST_SATURATION, _LEAST_VALUE = 0.8, 0.4  # so that every house stands out from the ground


def packed(data: bytes) -> str:
    return base64.b64encode(zlib.compress(data)).decode()


def terrain_data(scenario: Scenario) -> dict[str, Any]:
    grid, looks = scenario.grid, scenario.profile.table("game.ini").section("Looks")
    trees, no_cells = np.zeros((2, grid.side, grid.side), np.bool_)
    trees[index_of(tree.cell for tree in scenario.terrain if scenario.on_playfield(tree.cell))] = True
    low_bridges = np.isin(grid.bridge_at, [number for number, bridge in enumerate(grid.bridges) if not bridge.high])
    land = np.where(low_bridges, grid.ground, grid.land)  # what is left when they fall
    flags = {
        "playfield": grid.playfield,
        "visible": _ever_playable(scenario),
        "ramp": grid.ramp > 0,
        "tree": trees,
        "wall": grid.wall > 0,
        "low_bridge": no_cells,  # The page sets these two as bridges fall and are mended.
        "deck": no_cells,
        "rich": (grid.land == Land.TIBERIUM) & ~np.isin(grid.overlay, _COMMON_RESOURCE),
    }
    bits = np.packbits(list(flags.values()), axis=0, bitorder="little")[0]
    return {
        "side": grid.side,
        "ground": looks.get_str(scenario.basic.theater, "earth"),
        "resource": scenario.profile.resource,
        "lands": [land.name.lower() for land in Land],
        "flags": {name: 1 << bit for bit, name in enumerate(flags)},
        "bridges": [{"high": each.high, "cells": each.cells, "fallen": each.fallen} for each in grid.bridges],
        "layers": packed(np.stack([grid.height, land, bits, grid.deck_height]).astype(np.uint8).tobytes()),
    }


def _ever_playable(scenario: Scenario) -> NDArray[np.bool_]:
    """Some missions open up half of their map as they go."""
    calls = (decode(scenario, action) for trigger in scenario.triggers.values() for action in trigger.actions)
    resizings = (call for call in calls if call and call.spec.has(Effect.RESIZES_MAP))
    playable = scenario.grid.visible.copy()
    for area in {Rect(*map(call.number, Rect._fields)) for call in resizings}:
        playable |= scenario.grid.visible_within(area)
    return playable


def house_data(scenario: Scenario, tracks: Iterable[Track]) -> list[dict[str, Any]]:
    owners = dict.fromkeys(pose.house for track in tracks for pose in track.poses)
    names = [*(name for name in scenario.houses if name in owners), *(n for n in owners if n not in scenario.houses)]
    return [{"name": name, "color": _color(scenario, name, position)} for position, name in enumerate(names)]


def _color(scenario: Scenario, name: str, position: int) -> Color:
    house = scenario.house(name)
    scheme = house.section.get_str("Color", house.color) if house else "Grey"
    figures = scenario.rules.section("Colors").get_ints(scheme)
    if len(figures) != 3 or (house and house.spawn is not None):
        spare = house.spawn if house and house.spawn is not None else position
        figures = _USUAL_COLORS.get(scheme.lower(), (_SPARE_HUES[spare % len(_SPARE_HUES)], _SPARE_SATURATION, 255))
    hue, saturation, value = (min(max(figure, 0), 255) / 255 for figure in figures)
    parts = colorsys.hsv_to_rgb(hue, min(saturation, _MOST_SATURATION), max(value, _LEAST_VALUE))
    return tuple(round(255 * part) for part in parts)


def actor_data(tracks: Iterable[Track], houses: Sequence[str], numbers: Mapping[Node, int]) -> list[dict[str, Any]]:
    house_numbers = {name: number for number, name in enumerate(houses)}

    def as_numbers(frame: int, pose: Pose) -> tuple[int, ...]:
        tag = numbers.get(Node(NodeKind.TAG, pose.tag), -1) if pose.tag else -1
        team = numbers.get(Node(NodeKind.TEAM, pose.team), -1) if pose.team else -1
        return frame, pose.x, pose.y, pose.place, house_numbers[pose.house], pose.health, tag, team

    return [
        {
            "name": inert(track.name),
            "type": {
                "id": inert(track.type.id),
                "name": inert(track.type.name),
                "kind": track.type.kind,
                "width": max(track.type.foundation[0], 1),
                "depth": max(track.type.foundation[1], 1),
                "minor": track.type.insignificant,
                "invisible": track.type.section.get_bool("InvisibleInGame"),
            },
            "track": [differences(column) for column in zip(*map(as_numbers, track.frames, track.poses), strict=True)],
        }
        for track in tracks
    ]


def differences(values: Iterable[int]) -> list[int]:
    """They are small and repeat, and so pack far better than the values."""
    return [after - before for before, after in pairwise((0, *values))]
