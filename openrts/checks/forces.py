"""What each house has, or may come to have. Where that is in doubt, it may."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from openrts.analysis.causes import Relation, node_of
from openrts.formats.ini import Section
from openrts.formats.values import parse_float
from openrts.scenario import Cell, House, Kind, ObjectType, PlacedObject, Scenario, Team, Trigger
from openrts.scenario.meanings import Among, Effect
from openrts.scenario.specs import Spec

if TYPE_CHECKING:
    from openrts.checks.survey import Survey

_WEAPON_KEYS = ("Primary", "Secondary", "Weapon1")
_MOVES = ("move_to_waypoint", "move_to_cell", "patrol")
_DORMANT = frozenset({"sleep", "harmless"})  # the missions in which nothing looks for a target


def members(scenario: Scenario, team: Team) -> list[ObjectType]:
    """Return the types of a team's task force that the rules know."""
    force = scenario.task_force(team.task_force)
    found = (scenario.rules.find_type(member.type) for member in force.members if member.count > 0) if force else ()
    return [each for each in found if each]


def is_dormant(placed: PlacedObject) -> bool:
    return placed.mission.lower() in _DORMANT or not placed.powered


def stands_still(placed: PlacedObject) -> bool:
    return placed.mission.lower() in (*_DORMANT, "guard", "sticky")


def is_scenery(kind: ObjectType) -> bool:
    """Say whether nothing picks it as a target by itself."""
    return (
        kind.insignificant or kind.section.get_bool("InvisibleInGame") or not kind.section.get_bool("LegalTarget", True)
    )


def is_counted(kind: ObjectType, event: Spec) -> bool:
    """Say whether an object of a type is sure to keep an event waiting until it is gone."""
    is_picky = event.among not in (Among.SIGNIFICANT, Among.FORCES, Among.ALL)
    is_spared = kind.insignificant or kind.section.get_bool("DontScore")
    return kind.kind in event.counts and not is_picky and not is_spared


class Forces:
    """Each mapping goes by a house's name."""

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self._scenario = survey.scenario
        self._ranges: dict[tuple[str, bool], float] = {}
        self._types: dict[str, list[ObjectType]] = {}

    @cached_property
    def played(self) -> list[House]:
        """These are the houses that the player of a mission commands."""
        return [each for each in self._scenario.houses.values() if self.is_played(each)]

    def is_played(self, house: House) -> bool:
        return house is self._scenario.player or house.player_control

    # At the start

    def placed(self, house: House) -> list[PlacedObject]:
        return self._placed.get(house.name, [])

    @cached_property
    def _placed(self) -> dict[str, list[PlacedObject]]:
        scenario, found = self._scenario, defaultdict(list)
        owners = {owner: scenario.house(owner) for owner in {each.owner for each in scenario.objects}}
        for each in scenario.objects:
            if (house := owners[each.owner]) and scenario.on_playfield(each.cell):
                found[house.name].append(each)
        return found

    def range_of(self, kind: ObjectType, *, in_the_air: bool = False) -> float:
        """Return how many cells a type shoots by itself at what is on the ground, or also in the air. It may be 0."""
        if (kind.id, in_the_air) not in self._ranges:
            ranges = (max(each.get_float("Range"), 1) for each in self._weapons(kind, in_the_air=in_the_air))
            self._ranges[kind.id, in_the_air] = max(ranges, default=0)
        return self._ranges[kind.id, in_the_air]

    def reach_of(self, placed: PlacedObject) -> float:
        """Return the `range_of` a placed object, with its upgrades."""
        return max(map(self.range_of, self.parts(placed)))

    def can_harm(self, shooters: Iterable[ObjectType], target: ObjectType) -> bool:
        armors, rules = self._scenario.profile.armors, self._scenario.rules
        armor = armors.index(target.armor) if target.armor in armors else 0
        weapons = (each for part in shooters for each in self._weapons(part, in_the_air=False))
        figures = (rules.section(each.get_str("Warhead")).get_list("Verses") for each in weapons)
        return any(armor >= len(each) or parse_float(each[armor]) > 0 for each in figures)

    def parts(self, placed: PlacedObject) -> list[ObjectType]:
        """Return an object's type and those of its upgrades."""
        return [self._scenario.rules.object_type(each, placed.kind) for each in (placed.type, *placed.upgrades)]

    def _weapons(self, kind: ObjectType, *, in_the_air: bool) -> Iterator[Section]:
        """Yield the weapons that do harm. Those of a building that can be occupied are its garrison's."""
        rules = self._scenario.rules
        for key in () if kind.section.get_bool("CanBeOccupied") else _WEAPON_KEYS:
            weapon = rules.section(kind.section.get_str(key))
            is_harmful = weapon.get_int("Damage") > 0 or weapon.get_int("AmbientDamage") > 0
            if is_harmful and (in_the_air or rules.section(weapon.get_str("Projectile")).get_bool("AG", True)):
                yield weapon

    # Later

    def teams(self, house: House) -> list[Team]:
        """Return the map's teams of a house that may be raised."""
        return self._teams.get(house.name, [])

    @cached_property
    def _teams(self) -> dict[str, list[Team]]:
        found = defaultdict(list)
        for team in self._scenario.teams.values():
            if (house := self._scenario.house_of(team.house)) and self._survey.flow.may(team):
                found[house.name].append(team)
        return found

    def recruited(self, house: House) -> list[Team]:
        """Return those of `teams` that may be filled from what the house already has."""
        graph = self._survey.graph

        def recruits(team: Team) -> bool:
            edges = graph.causes(node_of(team), Relation.RAISES, Relation.JOINS)
            return not all(edge.call and edge.call.spec.has(Effect.DELIVERS_TEAM) for edge in edges)

        return list(filter(recruits, self.teams(house)))

    def delivered(self, house: House) -> list[Team]:
        """Return the teams that may be brought onto the map for a house, as opposed to recruited from what it has."""
        return self._delivered.get(house.name, [])

    @cached_property
    def _delivered(self) -> dict[str, list[Team]]:
        found: defaultdict[str, dict[str, Team]] = defaultdict(dict)
        for _, call in self._survey.live_actions(Effect.DELIVERS_TEAM):
            if call.team and (house := self._scenario.house_of(call.team.house)):
                found[house.name][call.team.id] = call.team
        return {name: list(teams.values()) for name, teams in found.items()}

    def stops(self, team: Team) -> list[Cell]:
        """Return the cells where a team is put down, and those that its script sends it to."""
        return self._stops.get(team.id, [])

    @cached_property
    def _stops(self) -> dict[str, list[Cell]]:
        survey, found = self._survey, defaultdict(list)
        for _, call in survey.live_actions(Effect.DELIVERS_TEAM):
            if call.team and (cell := call.cell or self._scenario.waypoint(call.team.waypoint)):
                found[call.team.id].append(cell)
        for script, call in survey.steps(*_MOVES):
            for team in survey.teams_running(script):
                found[team.id] += filter(None, [call.cell])
        return found

    def own_types(self, house: House) -> list[ObjectType]:
        """Return the types that a house starts with or is delivered, and those that they deploy into."""
        scenario = self._scenario
        names = dict.fromkeys((each.type, each.kind) for each in self.placed(house))
        found = [scenario.rules.object_type(name, kind) for name, kind in names]
        found += [kind for team in self.delivered(house) for kind in members(scenario, team)]
        forms = [each.deploys_into or each.section.get_str("UndeploysInto") for each in found]
        found += filter(None, map(scenario.rules.find_type, filter(None, forms)))
        return list({each.id: each for each in found}.values())

    def gifts(self, house: House) -> list[ObjectType]:
        """Return the types that actions and steps may hand to a house, also by way of other houses."""
        givers, found = [house], {}
        for giver in givers:
            for gift in self._gifts.get(giver.name, ()):
                if isinstance(gift, ObjectType):
                    found[gift.id] = gift
                elif not any(gift is each for each in givers):
                    givers.append(gift)
                    found |= {each.id: each for each in self.own_types(gift)}
        return list(found.values())

    def types(self, house: House) -> list[ObjectType]:
        """Return its `own_types` and its `gifts`. What it builds or captures is not here."""
        if house.name not in self._types:
            self._types[house.name] = self.own_types(house) + self.gifts(house)
        return self._types[house.name]

    @cached_property
    def _gifts(self) -> dict[str, list[ObjectType | House]]:
        """A house stands for all that it has."""
        survey, scenario = self._survey, self._scenario
        found: defaultdict[str, list[ObjectType | House]] = defaultdict(list)
        for trigger, call in survey.live_actions(Effect.GIVES_OBJECTS):
            gifts: list[ObjectType | House | None]
            if call.spec.takes("type"):
                gifts = [scenario.rules.find_type(call.type_id() or "")]
            else:
                gifts = list(self.holder_types(trigger) if call.spec.attaches else [scenario.owner_of(trigger)])
            # A number that names no house may stand for whoever set the trigger off.
            for receiver in [call.house] if call.house else scenario.houses.values():
                found[receiver.name] += filter(None, gifts)
        for script, call in survey.steps(Effect.GIVES_OBJECTS):
            if call.house:
                found[call.house.name] += (
                    kind for team in survey.teams_running(script) for kind in members(scenario, team)
                )
        return found

    def holder_types(self, trigger: Trigger) -> Iterator[ObjectType]:
        """Yield the type of each object and team member that carries one of a trigger's tags."""
        scenario, wiring = self._scenario, self._survey.wiring
        for tag in self._survey.graph.tags_of(trigger):
            yield from map(scenario.type_of, wiring.objects.get(tag.id, ()))
            yield from (kind for team in wiring.teams.get(tag.id, ()) for kind in members(scenario, team))

    def holder_count(self, trigger: Trigger) -> int:
        """Return the most objects that share one copy of a trigger's tag."""
        scenario, wiring = self._scenario, self._survey.wiring
        tags = self._survey.graph.tags_of(trigger)
        forces = filter(
            None, (scenario.task_force(team.task_force) for tag in tags for team in wiring.teams.get(tag.id, ()))
        )
        counts = [len(wiring.objects.get(tag.id, ())) for tag in tags]
        return max([*counts, *(sum(member.count for member in force.members) for force in forces)], default=0)

    def may_produce(self, house: House) -> bool:
        """Say whether a house has a factory, or something that can capture one."""
        return any(each.factory or each.section.get_bool("Engineer") for each in self.types(house))

    def may_build(self, house: House) -> bool:
        """Say whether a house has a construction yard, or a vehicle that deploys into one."""
        return any(
            each.factory is Kind.STRUCTURE or each.section.get_bool("ConstructionYard") for each in self.types(house)
        )

    def may_capture(self, house: House) -> bool:
        """Say whether a house has an engineer of its own, or a factory that leads to one."""
        makers = (Kind.INFANTRY, Kind.STRUCTURE)
        return any(each.factory in makers or each.section.get_bool("Engineer") for each in self.own_types(house))

    def controls_minds(self, kind: ObjectType) -> bool:
        rules = self._scenario.rules
        warheads = (rules.section(kind.section.get_str(key)).get_str("Warhead") for key in _WEAPON_KEYS)
        return any(rules.section(warhead).get_bool("MindControl") for warhead in warheads)

    @cached_property
    def surrendering(self) -> set[str]:
        """These houses may hand all that they have to another."""
        gifts = (pair for pair in self._survey.live_actions(Effect.GIVES_OBJECTS) if not pair[1].spec.attaches)
        owners = (self._scenario.owner_of(trigger) for trigger, call in gifts if not call.spec.takes("type"))
        return {house.name for house in owners if house}

    @cached_property
    def sent_hunting(self) -> set[str]:
        return {call.house.name for _, call in self._survey.live_actions("all_hunt") if call.house}

    def is_acted_on(self, placed: PlacedObject) -> bool:
        """Say whether the object's own tag may destroy it, sell it or give it away."""
        return bool((tag := self._scenario.tag(placed.tag)) and tag.id in self._acting_tags)

    @cached_property
    def _acting_tags(self) -> set[str]:
        wiring = self._survey.wiring

        def acts(trigger: Trigger) -> bool:
            return any(each.spec.attaches and "objects" in each.spec.writes for each in wiring.actions[trigger.id])

        return {tag.id for tag in wiring.tags_whose_chain(acts)}
