"""This module sums up the settings of a trigger, tag, team or AI trigger in a few words each."""

from openrts.analysis.causes import Thing
from openrts.formats.values import DIFFICULTIES
from openrts.scenario import AITrigger, Member, Scenario, Script, Tag, TaskForce, Team, Trigger
from openrts.triggers.tags import Persistence
from openrts.triggers.words import type_words

Named = Thing | TaskForce

_NOUNS: dict[type, str] = {
    Trigger: "trigger",
    Tag: "tag",
    Team: "team",
    TaskForce: "task force",
    Script: "script",
    AITrigger: "AI trigger",
}
_PERSISTENCE: dict[int, str] = {
    Persistence.VOLATILE: "fires once",
    Persistence.SEMI_PERSISTENT: "fires once, for its last holder",
    Persistence.PERSISTENT: "repeats",
}
_TEAM_FLAGS = ("autocreate", "reinforce", "droppod", "full", "loadable", "aggressive", "suicide")
_COMPARISONS = dict(enumerate(("fewer than", "at most", "exactly", "at least", "more than", "other than")))
_CONDITIONS = {
    -1: "at any time",
    0: "when the enemy owns {comparison} {threshold} {type}",
    1: "when it owns {comparison} {threshold} {type}",
    2: "when the enemy is low on power",
    3: "when the enemy is very low on power",
    4: "when the enemy has {comparison} {threshold} credits",
    # Red Alert 2 adds these.
    5: "when its iron curtain is nearly charged",
    6: "when its chronosphere is nearly charged",
    7: "when the civilians own {comparison} {threshold} {type}",
}


def summary_of(scenario: Scenario, thing: Thing) -> list[str]:
    match thing:
        case Trigger():
            phrases = [thing.owner, "starts disabled" * thing.disabled, "transferable" * thing.transferable]
            if limit := _difficulties(thing):
                ignored = not scenario.engine.quirks.honours_difficulty_flags
                phrases.append(limit + f", which {scenario.engine.name} ignores" * ignored)
        case Tag():
            phrases = [_PERSISTENCE.get(thing.persistence, f"persistence {thing.persistence}")]
        case Team():
            phrases = [thing.house or "no house", *(flag for flag in _TEAM_FLAGS if getattr(thing, flag))]
        case AITrigger():
            owner = thing.owner or "no house"
            phrases = [owner, _condition(scenario, thing), "switched off" * (not thing.enabled), _difficulties(thing)]
        case _:
            phrases = []
    if not isinstance(thing, Trigger | Tag) and thing.is_global:
        phrases.append("from the game's AI files")
    return list(filter(None, phrases))


def noun_of(thing: Named) -> str:
    return _NOUNS[type(thing)]


def member_words(scenario: Scenario, member: Member) -> str:
    return f"{member.count} {type_words(scenario, member.type)}"


def _difficulties(trigger: Trigger | AITrigger) -> str:
    played = [level for level in DIFFICULTIES if getattr(trigger, level)]
    if len(played) == len(DIFFICULTIES):
        return ""
    return f"{' and '.join(played)} only" if played else "on no difficulty"


def _condition(scenario: Scenario, trigger: AITrigger) -> str:
    return _CONDITIONS.get(trigger.condition, f"on condition {trigger.condition}").format(
        comparison=_COMPARISONS.get(trigger.comparison, f"comparison {trigger.comparison} with"),
        threshold=trigger.threshold,
        type=type_words(scenario, trigger.condition_type) if trigger.condition_type else "of no type",
    )
