"""Which objects an event counts. The games keep several tallies for each house, and no two agree."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from openrts.scenario.meanings import Among
from openrts.scenario.records import Kind

if TYPE_CHECKING:
    from openrts.scenario.specs import Spec
    from openrts.sim.state.actor import Actor


def is_counted(actor: Actor, spec: Spec) -> bool:
    return actor.stats.counts_as in spec.counts and _AMONG[spec.among](actor)


def _is_significant(actor: Actor) -> bool:
    return not actor.uncounted


def _is_on_map(actor: Actor) -> bool:
    return bool(actor.on_map) and not actor.stats.flag("DontScore")


def _is_building(actor: Actor) -> bool:
    """A deployed vehicle doesn't count as a building."""
    return actor.stats.counts_as is Kind.STRUCTURE and _is_significant(actor)


def _is_warship(actor: Actor) -> bool:
    return actor.stats.kind is Kind.UNIT and actor.stats.flag("Naval") and not actor.stats.type.passengers


_AMONG: dict[Among, Callable[[Actor], bool]] = {
    Among.SIGNIFICANT: _is_significant,
    Among.ALL: lambda _: True,
    Among.ON_MAP: _is_on_map,
    Among.FORCES: lambda actor: _is_building(actor) if actor.stats.is_building else _is_on_map(actor),
    Among.NAVY: lambda actor: _is_significant(actor) and _is_warship(actor),
    Among.ARMY: lambda actor: _is_significant(actor) and not _is_warship(actor),
    Among.KEEP_ALIVE: lambda actor: actor.stats.flag("KeepAlive", _is_building(actor)),
}
