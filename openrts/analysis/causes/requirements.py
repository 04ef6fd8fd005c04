"""This module reads the graph of causes as goals: what each firing, team, script and outcome can't do without.

Whatever is left out of a goal's needs can only make it easier, so doubt leaves it out. The goals are the same for every
moment of a game. A moment only decides which of them are already met, through the facts in `met_by`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from openrts.analysis.causes.clashes import clashing_events
from openrts.analysis.causes.edges import ANYTHING, Edge, Node, Outcome, Relation, node_of, outcome_node, variable_node
from openrts.analysis.causes.goals import Goal, link
from openrts.analysis.causes.graph import CauseGraph, Doer
from openrts.analysis.causes.reasons import Cause, Subject
from openrts.analysis.causes.rosters import global_teams_running
from openrts.analysis.causes.situation import AT_THE_START, Fact, FactKind, stock_of
from openrts.analysis.causes.wiring import OFFERING_PLACES
from openrts.formats.values import DIFFICULTIES
from openrts.scenario import Action, House, Script, Tag, Team, Trigger
from openrts.scenario.meanings import ENTRIES, RAISES_TEAM, VARIABLE_TESTS, Condition, Effect
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence
from openrts.triggers.variables import variable_of

_CAUSES: dict[type, Cause] = {Trigger: Cause.FIRES, Team: Cause.TEAM, Script: Cause.SCRIPT}


class Requirements:
    def __init__(self, graph: CauseGraph, *, follows_holdings: bool = True) -> None:
        self._graph = graph
        self._wiring = graph.wiring
        self._scenario = scenario = graph.scenario
        self._knows_the_houses = not scenario.rules.stand_in and scenario.is_mission
        self._follows_holdings = follows_holdings and self._knows_the_houses
        self.goals: list[Goal] = []
        self.met_by: defaultdict[Fact, list[Goal]] = defaultdict(list)
        self.conditions: dict[str, list[Goal]] = {}  # by the trigger's ID
        self._shared: dict[Hashable, list[Goal]] = {}  # what many events wait for, which keeps the needs linear
        self.always = self._new(None)
        self._of = {
            node: self._new(_CAUSES[type(thing)], thing, needs_all=isinstance(thing, Trigger))
            for node, thing in graph.things.items()
            if isinstance(thing, Trigger | Team | Script)
        }

        self._any_step: list[Goal] = []
        self._gifts = self._gifts_by_house() if self._follows_holdings else {}
        self._add_teams_and_scripts()
        self._carried = self._carriers()
        for trigger in scenario.triggers.values():
            self._add_trigger(trigger)
        self._of |= {outcome_node(outcome): self._outcome(outcome) for outcome in Outcome}
        self.undeclared = self._fed(self._new(Cause.UNKNOWN), _doers(graph.causes(ANYTHING)))
        self.unknown = self._unknown_numbers()
        link(self.goals)

    def __del__(self) -> None:
        """The goals point at each other both ways, which would leave the whole map to the garbage collector."""
        for goal in vars(self).get("goals", ()):
            goal.needed_by.clear()

    def goal_of(self, target: Trigger | Team | Script | Outcome) -> Goal:
        """A team or script of the game's AI files that the graph leaves out is taken to be in use."""
        return self._of.get(outcome_node(target) if isinstance(target, str) else node_of(target), self.always)

    # Making goals

    def _new(
        self,
        cause: Cause | None,
        subject: Subject = None,
        call: Call | None = None,
        *needs: Goal,
        needs_all: bool = False,
    ) -> Goal:
        self.goals.append(goal := Goal(cause, subject, call, list(needs), needs_all))
        return goal

    def _all_of(self, *needs: Goal) -> Goal:
        return self._new(None, None, None, *needs, needs_all=True)

    def _any_of(self, *needs: Goal) -> Goal:
        return self._new(None, None, None, *needs)

    def _met(self, goal: Goal, *facts: Fact, at_the_start: bool = False) -> Goal:
        """Note that each of the facts meets the goal by itself."""
        for fact in (*facts, AT_THE_START) if at_the_start else facts:
            self.met_by[fact].append(goal)
        return goal

    def _fed(self, goal: Goal, doers: Iterable[Doer]) -> Goal:
        """Let each of these actions and steps meet the goal."""
        for node, call in doers:
            source = self._of[node]
            if isinstance(script := source.subject, Script):
                self._met(goal, Fact(FactKind.STEP_AHEAD, script.id, call.item.position))
                if call.item.position not in self._wiring.steps_reached(script):
                    source = self._new(Cause.STEP, script, call, *self._any_step)
            goal.needs.append(source)
        return goal

    def _supply(self, doers: list[Doer]) -> list[Goal]:
        """Return one goal that any of them meets, or none if nothing is written."""
        return [self._fed(self._any_of(), doers)] if doers else []

    def _supply_of(self, node: Node, *relations: Relation) -> list[Goal]:
        """Return the supply of the edges to a node. A trigger can't be the first to enable or force itself."""
        edges = self._graph.causes(node, *relations)
        return self._supply(_doers(edge for edge in edges if edge.cause != node)) if edges else []

    # Teams and scripts

    def _add_teams_and_scripts(self) -> None:
        graph = self._graph
        if switches := graph.doers(Effect.SWITCHES_SCRIPT):  # the team may go on from any line of any script
            self._any_step = [self._any_of()]
            self._fed(self._any_step[0], switches)
        raisers = graph.doers(*RAISES_TEAM, Effect.BECOMES_TEAM)
        any_team = self._supply([doer for doer in raisers if self._may_name_any_team(doer.call)])
        for node, goal in self._of.items():
            if isinstance(goal.subject, Team):
                self._fed(goal, _doers(graph.causes(node, Relation.RAISES, Relation.JOINS)))
                goal.needs += [self.always] if graph.is_drawn_by_ai(goal.subject) else any_team
            elif isinstance(goal.subject, Script):
                goal.needs += [self._started(edge.cause) for edge in graph.causes(node, Relation.RUNS) if not edge.call]
                is_drawn = any(map(graph.is_drawn_by_ai, global_teams_running(self._scenario, goal.subject)))
                goal.needs += [self.always] if is_drawn else self._any_step

    def _started(self, node: Node) -> Goal:
        """Return the goal that a team is raised, or waits already, and gets all its members."""
        if (key := (Cause.NO_RECRUITS, node)) not in self._shared:
            team, graph = self._graph.things[node], self._graph
            assert isinstance(team, Team)
            raised = self._met(self._any_of(self._of[node]), Fact(FactKind.TEAM_WAITS, team.id))
            filled = self._of_houses(self._new(Cause.NO_RECRUITS, team))
            house = self._scenario.house_of(team.house) if self._follows_holdings else None
            stocks = [self._stock(house, *line) for line in graph.supplies.roster(team).items()] if house else []
            filled.needs.append(self._all_of(*stocks) if stocks else self.always)
            # A team that is delivered starts with what it has. One that is disbanded may count as having left the map.
            doers = _doers(graph.causes(node, Relation.RAISES, Relation.JOINS, Relation.DESTROYS))
            self._fed(filled, (doer for doer in doers if not doer.call.spec.has(Effect.RECRUITS_TEAM)))
            self._shared[key] = [self._all_of(raised, filled)]
        return self._shared[key][0]

    def _may_name_any_team(self, call: Call) -> bool:
        """The game's list starts with the teams of AI.ini, so without that file a position could be any team."""
        by_position = not isinstance(call.item, Action) or call.item.by_position
        team = call["team"]
        return by_position and team.value >= 0 and not team.miscoded and not self._scenario.global_ai.teams

    def _carriers(self) -> dict[str, list[Goal]]:
        """For each trigger that a team's tag holds, make the goal that such a team is raised and brings a new copy."""
        wiring = self._wiring
        carried = {key: self._any_of() for key, places in wiring.places.items() if "copied" in places}
        for key, teams in wiring.teams.items():
            if key in wiring.head:
                carried[wiring.head[key].id].needs += map(self.goal_of, teams)
        for key, goal in carried.items():
            if key in wiring.link:
                carried[wiring.link[key].id].needs.append(goal)
        return {key: [goal] for key, goal in carried.items()}

    def _unknown_numbers(self) -> Goal:
        """Return the goal of reaching an action or step that the engine's tables lack."""
        engine, goal = self._scenario.engine, self._new(Cause.UNKNOWN)
        for source in self._of.values():
            thing = source.subject
            if isinstance(thing, Trigger) and len(self._wiring.actions[thing.id]) < len(thing.actions):
                goal.needs.append(source)
            elif isinstance(thing, Script) and len(self._wiring.steps(thing)) < len(thing.steps):
                goal.needs.append(source)
                unknown = (step for step in thing.steps if step.number not in engine.steps)
                self._met(goal, *(Fact(FactKind.STEP_AHEAD, thing.id, step.position) for step in unknown))
        return goal

    # What a house has. At the start it may have anything, so these matter only to a game in progress.

    def _of_houses(self, goal: Goal, *facts: Fact) -> Goal:
        return self._met(goal, Fact(FactKind.ANY_HOLDINGS), *facts, at_the_start=True)

    def _gifts_by_house(self) -> dict[tuple[str, str], list[Doer]]:
        """Return what brings objects, by house and type. A house or a type that can't be told is an empty string."""
        graph, gifts = self._graph, defaultdict(list)
        for doer in graph.doers(Effect.GIVES_OBJECTS):
            gifts[doer.call.house.name if doer.call.house else "", ""].append(doer)
        for doer in graph.doers(Effect.OTHER):
            if any(argument.parameter.kind == "superweapon" for argument in doer.call.arguments):
                gifts["", ""].append(doer)
        for doer in graph.doers(Effect.DELIVERS_TEAM):
            if self._may_name_any_team(doer.call):
                gifts["", ""].append(doer)
            elif team := doer.call.team:
                house = self._scenario.house_of(team.house)
                for type_id in graph.supplies.roster(team):
                    brings = "" if house is None or graph.supplies.leads_to_more(type_id) else type_id
                    gifts[house.name if house else "", brings].append(doer)
        return gifts

    def _growth(self, house: str) -> Goal:
        """Return the goal that a house comes by objects of any type that it likes."""
        if (fact := Fact(FactKind.HOUSE_GROWS, house)) not in self._shared:
            goal = self._fed(self._of_houses(self._any_of(), fact), self._gifts.get((house, ""), ()))
            goal.needs += [self._growth("")] if house else []
            self._shared[fact] = [goal]
        return self._shared[fact][0]

    def _presence(self, house: str) -> Goal:
        """Return the goal that a house has anything at all."""
        if (fact := Fact(FactKind.HOUSE_STANDS, house)) not in self._shared:
            gifts = (doer for (to, _), doers in self._gifts.items() if to == house for doer in doers)
            self._shared[fact] = [self._fed(self._of_houses(self._any_of(self._growth(house)), fact), gifts)]
        return self._shared[fact][0]

    def _stock(self, house: House, type_id: str, number: int) -> Goal:
        """Return the goal that a house has so many of a type."""
        if self._graph.supplies.is_free_for(house, type_id):
            return self._presence(house.name)
        if (fact := Fact(FactKind.OWNS, stock_of(house.name, type_id), number)) not in self._shared:
            goal = self._of_houses(self._any_of(self._growth(house.name)), fact)
            self._shared[fact] = [self._fed(goal, self._gifts.get((house.name, type_id), ()))]
        return self._shared[fact][0]

    # What a trigger needs

    def _add_trigger(self, trigger: Trigger) -> None:
        node, places = node_of(trigger), self._wiring.places[trigger.id]
        standing = list(self._to_exist(trigger, places, self._supply_of(node, Relation.ENABLES)))
        calls, forced = self._wiring.events[trigger.id], self._supply_of(node, Relation.FORCES)
        if forced and any(call.spec.condition is Condition.NEVER for call in calls):
            events, forced = [self._new(Cause.FORCED, trigger, None, *forced)], []  # that is the intent, not a fault
        else:
            events = list(self._to_be_offered(trigger, places)) if places else []
            events += [goal for call in calls if (goal := self._to_satisfy(trigger, call))]
        self.conditions[trigger.id] = standing + events
        if events and forced:
            events = [self._any_of(self._all_of(*events), *forced)]
        self._of[node].needs += standing + events

    def _to_exist(self, trigger: Trigger, places: frozenset[str], enablers: list[Goal]) -> Iterator[Goal]:
        """Yield what even Force Trigger can't do without."""
        key, carried = trigger.id, self._carried.get(trigger.id, [])
        if not places:
            yield self._new(Cause.NO_TAG, trigger)
        if self._scenario.engine.quirks.honours_difficulty_flags:
            played = [Fact(FactKind.DIFFICULTY, name) for name in DIFFICULTIES if getattr(trigger, name)]
            if len(played) < len(DIFFICULTIES):
                yield self._met(self._new(Cause.DIFFICULTY, trigger), *played)
        yield self._met(self._new(Cause.SPENT, trigger, None, *carried), Fact(FactKind.EXISTS, key), at_the_start=True)
        if trigger.disabled:
            enabled = self._new(Cause.DISABLED, trigger, None, *enablers)
        else:
            enabled = self._new(Cause.SWITCHED_OFF, trigger, None, *enablers, *carried)
        yield self._met(enabled, Fact(FactKind.ENABLED, key), at_the_start=not trigger.disabled)

    def _to_be_offered(self, trigger: Trigger, places: frozenset[str]) -> Iterator[Goal]:
        calls, hears = self._wiring.events[trigger.id], Fact(FactKind.HEARS_OFFERS, trigger.id)
        carried = self._carried[trigger.id] if "team" in places else []
        unreachable = False
        for call in calls:
            spec = call.spec
            if spec.never_offered or spec.condition is Condition.NEVER:
                unreachable = True
                yield self._new(Cause.IMPOSSIBLE_EVENT, trigger, call)
            elif spec.needs_own_offer and not places & spec.offered_at:
                unreachable = True
                carriers = carried if "object" in spec.offered_at else []
                yield self._met(self._new(Cause.UNATTACHED, trigger, call, *carriers), hears)
        if not unreachable and not places & OFFERING_PLACES:
            yield self._met(self._new(Cause.UNATTACHED, trigger, None, *carried), hears)
        if clash := clashing_events(calls, persistent="persistent" in places):
            yield self._new(Cause.TWO_MOMENTS, trigger, clash[0])
        yield self._met(self._new(Cause.HOLDERS_GONE, trigger, None, *carried), hears, at_the_start=True)

    def _to_satisfy(self, trigger: Trigger, call: Call) -> Goal | None:
        """Return None for an event that the logic has no hold on, which may then come about at any time."""
        scenario, condition = self._scenario, call.spec.condition
        if condition in VARIABLE_TESTS and not call["variable"].missing:
            return self._variable(trigger, call, wanted=VARIABLE_TESTS[condition])
        if condition is Condition.TIMER_RUNS_OUT:
            if condition not in self._shared:
                self._shared[condition] = self._supply(self._graph.doers(Effect.STARTS_TIMER, Effect.ADJUSTS_TIMER))
            goal = self._new(Cause.TIMER, trigger, call, *self._shared[condition])
            return self._met(
                goal, Fact(FactKind.TIMER_RUNS), at_the_start=scenario.basic.section.get_bool("TimerInherit")
            )
        if condition is Condition.TEAM_LEAVES and call.team and call.team.id in scenario.teams:
            goal = self._new(Cause.TEAM_LEAVES, trigger, call, self._started(node_of(call.team)))
            remembered = Fact(FactKind.REMEMBERS, trigger.id, call.item.position)
            return self._met(goal, Fact(FactKind.TEAM_LIVES, call.team.id), remembered)
        if condition in ENTRIES and self._knows_the_houses and call.spec.takes("house") and call["house"].missing:
            return self._new(Cause.ABSENT_HOUSE, trigger, call)
        if condition in ENTRIES and self._follows_holdings and call.house:
            goal = self._new(Cause.HOUSE_GONE, trigger, call, self._presence(call.house.name))
            return self._met(goal, Fact(FactKind.REMEMBERS, trigger.id, call.item.position))
        return None

    def _variable(self, trigger: Trigger, call: Call, *, wanted: bool) -> Goal:
        """A global may start either way, since an earlier mission hands it on."""
        scope, index = variable_of(call["variable"])
        fact = Fact(FactKind.IS_SET if wanted else FactKind.IS_CLEAR, scope, index)
        if fact not in self._shared:
            writing = Relation.SETS if wanted else Relation.CLEARS
            self._shared[fact] = self._supply_of(variable_node(scope, index), writing, Relation.CHANGES)
        goal, declared = self._new(Cause.VARIABLE, trigger, call, *self._shared[fact]), self._scenario.locals.get(index)
        starts_so = scope == "global" or wanted == bool(declared and declared.initial)
        return self._met(goal, fact, at_the_start=starts_so)

    # Outcomes

    def _outcome(self, outcome: Outcome) -> Goal:
        edges = self._graph.causes(outcome_node(outcome), Relation.DECIDES, Relation.MAY_BRING)
        flagged = self._fed(self._new(Cause(outcome)), _doers(edges))
        if not self._scenario.is_mission:
            flagged.needs.append(self.always)  # a house is out once it has nothing left
        self._met(flagged, Fact(FactKind.FLAGGED, outcome))
        if outcome is Outcome.LOSE:
            return self._all_of(flagged)
        not_lost = self._met(self._new(Cause.LOST), Fact(FactKind.NOT_LOST), at_the_start=True)
        return self._all_of(not_lost, flagged, *self._holds())

    def _holds(self) -> list[Goal]:
        """Each Allow Win of the player's must be lifted. The game only counts them, so another's release will do."""
        wiring, own = self._wiring, self._graph.holds_on_win
        if not own:
            return []
        mine, others = {tag.id for tag in own}, self._graph.tags_that_allow_win
        strays = [self.goal_of(team) for tag in others for team in wiring.teams.get(tag.id, ())]
        if any(tag.id not in mine and wiring.head[tag.id].id in wiring.link for tag in others):
            strays.append(self.always)
        stray = [self._met(self._any_of(*strays), Fact(FactKind.SPARE_RELEASE))] if strays else []
        kept = self._met(self._new(Cause.HOLD_KEPT, None, None, *stray), Fact(FactKind.NO_HOLD_KEPT), at_the_start=True)
        return [*(self._hold(tag, stray) for tag in own), kept]

    def _hold(self, tag: Tag, stray: list[Goal]) -> Goal:
        releases = self._supply_of(node_of(tag), Relation.DESTROYS) + stray
        if tag.persistence != Persistence.PERSISTENT and self._wiring.head[tag.id].id in self._wiring.link:
            releases.append(self.always)  # it may die with a trigger of its chain still unfired
        return self._met(self._new(Cause.HOLD, tag, None, *releases), Fact(FactKind.RELEASED, tag.id))


def _doers(edges: Iterable[Edge]) -> list[Doer]:
    return [Doer(edge.cause, edge.call) for edge in edges if edge.call]
