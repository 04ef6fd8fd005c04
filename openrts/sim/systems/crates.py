"""Crates: those that the map places, and those that trucks and trains leave. In this model every one holds money."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from openrts.scenario import Kind
from openrts.sim.kernels.field import HEARD
from openrts.sim.state.system import System

if TYPE_CHECKING:
    from openrts.formats.ini import Section
    from openrts.sim.state.actor import Actor
    from openrts.sim.state.world import World


class Crates(System):
    CONTAINERS = ("lying",)

    def __init__(self, world: World) -> None:
        self.lying: dict[int, bool] = {}  # by node, whether tags hear of it
        self.train_cargo = world.scenario.basic.section.get_bool("TrainCrate")

    def on_destroyed(self, world: World, wreck: Actor) -> None:
        rules, is_train = world.scenario.rules, wreck.stats.flag("IsTrain")
        allowed = self.train_cargo if is_train else world.scenario.basic.section.get_bool("TruckCrate")
        if allowed and wreck.stats.flag("CarriesCrate"):
            _place(world, wreck.node, rules.section(rules.section("CrateRules").get_str("WoodCrateImg", "CRATE")))

    def on_arrive(self, world: World, actor: Actor) -> None:
        pick_up(world, actor)


def place_all(world: World) -> None:
    rules, overlay = world.scenario.rules, world.scenario.grid.overlay
    for number in np.flatnonzero(np.bincount(overlay.ravel())).tolist():
        kind = rules.section(rules.registry("OverlayTypes").at(number) or "")
        for node in np.flatnonzero(overlay == number).tolist() if kind.get_bool("Crate") else ():
            _place(world, node, kind)


def _place(world: World, node: int, kind: Section) -> None:
    world.system(Crates).lying[node] = kind.get_bool("CrateTrigger")
    world.ground.field.marks[node % world.ground.cells] |= HEARD


def pick_up(world: World, actor: Actor) -> None:
    """Tags hear only of a crate whose overlay says so. If the collector's own trigger kills it, the crate stays."""
    node, lying = actor.node, world.system(Crates).lying
    if node not in lying or not _collects(world, actor):
        return
    if lying[node]:
        world.logic.offer(actor, "picks_up_crate")
    if actor.on_map and node in lying:
        if lying.pop(node):
            world.logic.take_crate()
        world.report("crate", actor)
        winner = actor.house if world.scenario.basic.multiplayer else world.player
        world.pay(winner, world.scenario.rules.section("CrateRules").get_int("SoloCrateMoney", 2000))


def _collects(world: World, actor: Actor) -> bool:
    """The computer leaves crates alone, but for its vehicles outside a campaign."""
    house = actor.house
    return house.human or (world.scenario.basic.multiplayer and actor.stats.kind is Kind.UNIT and not house.passive)
