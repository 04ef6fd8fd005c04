"""A map's logic as goals. Whatever is left out of a goal's needs can only make it easier, so doubt leaves it out."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from openrts.analysis.families import COMPUTES_VARIABLE, ENDINGS, NAMES_A_MOVER, RAISES_TEAM
from openrts.analysis.flow.goals import Goal
from openrts.analysis.flow.offers import clashing_moments, offered_at
from openrts.analysis.flow.reasons import Cause, Subject
from openrts.analysis.flow.rosters import bears_on_logic, global_teams_that_matter, names_drawn_by_ai
from openrts.analysis.flow.wiring import LISTS, Wiring
from openrts.formats.play import DIFFICULTIES
from openrts.scenario import Action, Scenario, Script, Tag, Team, Trigger
from openrts.scenario.parameters import Call
from openrts.triggers.tags import Persistence

_RUNS_TIMER = frozenset({"start_timer", "set_timer", "extend_timer", "shorten_timer"})
_WRITES_LOCAL = {"set_local": (True,), "clear_local": (False,), **dict.fromkeys(COMPUTES_VARIABLE, (True, False))}
_OTHER_ENDING = {"win": "lose", "lose": "win"}


def endings_of(scenario: Scenario, call: Call) -> tuple[str, ...]:
    """The player's outcomes that an action or step may bring about."""
    if call.spec.family == "destroy_house":
        return "win", "lose"
    ending = ENDINGS.get(call.spec.family)
    if ending is None or not call.arguments:
        return (ending,) if ending else ()
    if call.house is None and scenario.rules.stand_in:
        return "win", "lose"
    return (ending if call.house is scenario.player else _OTHER_ENDING[ending],)


def _cause_of(thing: Team | Script) -> Cause:
    return Cause.TEAM if isinstance(thing, Team) else Cause.SCRIPT


class Network:
    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self._scenario = scenario = wiring.scenario
        self._knows_the_houses = not scenario.rules.stand_in and scenario.is_mission
        self.goals: list[Goal] = []
        self.conditions: dict[str, list[Goal]] = {}
        self._shared: dict[Hashable, Goal] = {}
        self._flags: list[tuple[Trigger, Goal]] = []
        self._unwired: list[Team | Script] = []
        self._always = self._all_of()
        self.unknown = self._new(Cause.UNKNOWN)
        self._fires = {key: self._new(Cause.FIRES, each, needs_all=True) for key, each in scenario.triggers.items()}

        # Causes come first, so that a condition knows whether anything at all is written to meet it.
        for key, calls in wiring.actions.items():
            self._add_effects(self._fires[key], calls, len(scenario.triggers[key].actions))
        self._add_teams()
        for trigger in scenario.triggers.values():
            self._add_trigger(trigger)
        self._outcomes = {"win": self._outcome(Cause.WIN, "win"), "lose": self._outcome(Cause.LOSE, "lose")}
        self._outcomes["win"].needs += self._holds()

    def goal_of(self, target: Trigger | Team | Script | str) -> Goal:
        if isinstance(target, Team | Script):
            return self._shared.get((_cause_of(target), target.id), self._always)
        return self._fires[target.id] if isinstance(target, Trigger) else self._outcomes[target]

    def given_on(self, difficulty: str | None) -> frozenset[Goal]:
        if difficulty is not None and difficulty not in DIFFICULTIES:
            raise ValueError(f"there is no difficulty {difficulty!r}; there are {', '.join(DIFFICULTIES)}")
        played = (difficulty,) if difficulty else DIFFICULTIES
        return frozenset(goal for trigger, goal in self._flags if any(getattr(trigger, name) for name in played))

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

    def _supply(self, key: Hashable, source: Goal) -> None:
        if key not in self._shared:
            self._shared[key] = self._any_of()
        self._shared[key].needs.append(source)

    def _supplied(self, key: Hashable) -> list[Goal]:
        return [self._shared[key]] if key in self._shared else []

    def _goal_for(self, thing: Team | Script) -> Goal:
        cause = _cause_of(thing)
        if (cause, thing.id) not in self._shared:
            self._shared[cause, thing.id] = self._new(cause, thing)
            self._unwired.append(thing)
        return self._shared[cause, thing.id]

    # What actions and steps bring about

    def _add_effects(self, source: Goal, calls: tuple[Call, ...], written: int) -> None:
        if len(calls) < written:
            self.unknown.needs.append(source)
        for call in calls:
            self._add_effect(source, call)

    def _add_effect(self, source: Goal, call: Call) -> None:
        family = call.spec.family
        if family in ("enable_trigger", "force_trigger"):
            if (target := call.trigger) and target is not source.subject:
                self._supply((family, target.id), source)
        elif family in RAISES_TEAM or family == "change_team":
            if self._is_unsure_position(call):
                self._supply("any team", source)
            if call.team:
                self._goal_for(call.team).needs.append(source)
        elif family in _WRITES_LOCAL and call["variable"].parameter.kind == "local":
            for value in _WRITES_LOCAL[family]:
                self._supply(("local", call.number("variable"), value), source)
        elif family in _RUNS_TIMER:
            self._supply("timer", source)
        elif family == "destroy_tag" and call.tag:
            self._supply((family, call.tag.id), source)
        elif family == "change_script":
            self._supply("any step", source)
        elif "outcome" in call.spec.writes:
            for ending in endings_of(self._scenario, call):
                self._supply(ending, source)

    def _is_unsure_position(self, call: Call) -> bool:
        """The game's list starts with the teams of AI.ini, so without that file a position could be any team."""
        by_position = not isinstance(call.item, Action) or call.item.by_position
        team = call["team"]
        return by_position and team.value >= 0 and not team.miscoded and not self._scenario.global_ai.teams

    def _add_teams(self) -> None:
        scenario = self._scenario
        things: list[Team | Script] = [*scenario.teams.values(), *scenario.scripts.values()]
        for thing in (*things, *global_teams_that_matter(scenario)):
            self._goal_for(thing)
        drawn = names_drawn_by_ai(scenario)
        for thing in self._unwired:  # it grows as steps name more teams
            if isinstance(thing, Script):
                self._add_script(thing)
                continue
            if thing.id.lower() in drawn or thing.name.lower() in drawn:
                self._goal_for(thing).needs.append(self._always)
            if script := scenario.script(thing.script):
                self._goal_for(script).needs.append(self._goal_for(thing))
        for goal in self.goals:
            if goal.cause in (Cause.TEAM, Cause.SCRIPT, Cause.STEP):
                goal.needs += self._supplied("any team" if goal.cause is Cause.TEAM else "any step")
        self._add_carriers()

    def _add_script(self, script: Script) -> None:
        if not bears_on_logic(self._scenario.engine, script):
            return
        runs = self._goal_for(script)
        calls, reached = self._wiring.steps(script), self._wiring.steps_reached(script)
        if len(calls) < len(script.steps):
            self.unknown.needs.append(runs)
        for call in calls:
            self._add_effect(runs if call.item.position in reached else self._new(Cause.STEP, script, call), call)

    def _add_carriers(self) -> None:
        wiring = self._wiring
        carried = {key: self._any_of() for key, places in wiring.places.items() if "team" in places}
        for key, teams in wiring.teams.items():
            if key in wiring.head and wiring.head[key].id in carried:
                carried[wiring.head[key].id].needs += map(self._goal_for, teams)
        for key, goal in carried.items():
            self._shared["carried", key] = goal
            if key in wiring.link:
                carried[wiring.link[key].id].needs.append(goal)

    # What a trigger needs

    def _add_trigger(self, trigger: Trigger) -> None:
        places = self._wiring.places[trigger.id]
        standing = list(self._to_exist(trigger, places))
        calls, forced = self._wiring.events[trigger.id], self._supplied(("force_trigger", trigger.id))
        if forced and any(call.spec.slug == "no_event" for call in calls):
            events, forced = [self._new(Cause.FORCED, trigger, None, *forced)], []  # that is the intent, not a fault
        else:
            events = list(self._to_be_offered(trigger, places)) if places else []
            events += [goal for call in calls for goal in self._to_satisfy(trigger, call)]
        self.conditions[trigger.id] = standing + events
        if events and forced:
            events = [self._any_of(self._all_of(*events), *forced)]
        self._fires[trigger.id].needs += standing + events

    def _to_exist(self, trigger: Trigger, places: frozenset[str]) -> Iterator[Goal]:
        """What even Force Trigger can't do without."""
        if not places:
            yield self._new(Cause.NO_TAG, trigger)
        is_always_on = trigger.easy and trigger.normal and trigger.hard
        if self._scenario.engine.quirks.honours_difficulty_flags and not is_always_on:
            self._flags.append((trigger, flag := self._new(Cause.DIFFICULTY, trigger)))
            yield flag
        if trigger.disabled:
            yield self._new(Cause.DISABLED, trigger, None, *self._supplied(("enable_trigger", trigger.id)))

    def _to_be_offered(self, trigger: Trigger, places: frozenset[str]) -> Iterator[Goal]:
        calls = self._wiring.events[trigger.id]
        carried = self._supplied(("carried", trigger.id))
        unreachable = False
        for call in calls:
            spec = call.spec
            if spec.never_offered or spec.slug == "no_event":
                unreachable = True
                yield self._new(Cause.IMPOSSIBLE_EVENT, trigger, call)
            elif spec.needs_own_offer and not places & (wanted := offered_at(spec)):
                unreachable = True
                yield self._new(Cause.UNATTACHED, trigger, call, *(carried if "object" in wanted else ()))
        if not unreachable and not places & {"cell", "object", *LISTS}:
            yield self._new(Cause.UNATTACHED, trigger, None, *carried)
        if clash := clashing_moments(calls, persistent="persistent" in places):
            yield self._new(Cause.TWO_MOMENTS, trigger, clash[0])

    def _to_satisfy(self, trigger: Trigger, call: Call) -> Iterator[Goal]:
        scenario, slug = self._scenario, call.spec.slug
        if slug in ("local_set", "local_clear") and not call["variable"].missing:
            index, wanted = call.number("variable"), slug == "local_set"
            if wanted != (index in scenario.locals and scenario.locals[index].initial):
                yield self._new(Cause.VARIABLE, trigger, call, *self._supplied(("local", index, wanted)))
        elif slug == "timer_expired" and not scenario.basic.section.get_bool("TimerInherit"):
            yield self._new(Cause.TIMER, trigger, call, *self._supplied("timer"))
        elif slug == "team_leaves_map" and call.team and call.team.id in scenario.teams:
            yield self._new(Cause.TEAM_LEAVES, trigger, call, self._goal_for(call.team))
        elif slug in NAMES_A_MOVER and call["house"].missing and self._knows_the_houses:
            yield self._new(Cause.ABSENT_HOUSE, trigger, call)

    # Outcomes

    def _outcome(self, cause: Cause, ending: str) -> Goal:
        ways = [way for supply in self._supplied(ending) for way in supply.needs]
        if not self._scenario.is_mission:
            ways.append(self._always)  # a house is out once it has nothing left
        return self._all_of(self._new(cause, None, None, *ways))

    def _holds(self) -> list[Goal]:
        """Each Allow Win of the player's must be lifted. The game only counts them, so another's release will do."""
        scenario, wiring = self._scenario, self._wiring
        allowing = {key for key, calls in wiring.actions.items() if any(c.spec.slug == "allow_win" for c in calls)}
        if not allowing or not scenario.is_mission:
            return []
        tags = wiring.tags_whose_chain(lambda trigger: trigger.id in allowing)
        own = [tag for tag in tags if scenario.owner_of(wiring.head[tag.id]) is scenario.player]
        mine = {tag.id for tag in own}
        for tag in tags:
            for team in wiring.teams.get(tag.id, ()):
                self._supply("stray release", self._goal_for(team))
            if tag.id not in mine and wiring.head[tag.id].id in wiring.link:
                self._supply("stray release", self._always)
        return [self._hold(tag) for tag in own]

    def _hold(self, tag: Tag) -> Goal:
        releases = self._supplied(("destroy_tag", tag.id)) + self._supplied("stray release")
        if tag.persistence != Persistence.PERSISTENT and self._wiring.head[tag.id].id in self._wiring.link:
            releases.append(self._always)  # it may die with a trigger of its chain still unfired
        return self._new(Cause.HOLD, tag, None, *releases)
