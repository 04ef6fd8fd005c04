"""The actions that need no world: those on triggers, tags, variables, the timer and the outcome."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from openrts.scenario.hazards import destroys_last_trigger
from openrts.scenario.parameters import Call
from openrts.triggers import arithmetic
from openrts.triggers.host import Firing
from openrts.triggers.trace import FRAMES_PER_SECOND, GameCrashError
from openrts.triggers.variables import variable_of

if TYPE_CHECKING:
    from openrts.triggers.logic import Logic

Handler = Callable[["Logic", Firing, Call], object]

_MOST_GENERATIONS = 8  # of copies that one Force Trigger may bring about before it counts as endless


def _enable(logic: Logic, _: Firing, call: Call) -> None:
    for trigger in logic.copies_of(call.trigger):
        if trigger.in_play and (not trigger.enabled or logic.quirks.enabling_restarts_countdown):
            trigger.enabled = True
            logic.restart_countdown(trigger)


def _disable(logic: Logic, _: Firing, call: Call) -> None:
    for trigger in logic.copies_of(call.trigger):
        trigger.enabled = False


def _force(logic: Logic, firing: Firing, call: Call) -> None:
    """The game walks its list of triggers as that grows, so it also fires the copies that new teams bring."""
    copies = seen = logic.copies_of(call.trigger)
    for _ in range(_MOST_GENERATIONS):
        for trigger in copies:
            if trigger.enabled and not trigger.destroyed:
                logic.springs.fire(trigger, forced_by=firing.trigger)
        now = logic.copies_of(call.trigger)
        if now is seen or not (copies := tuple(each for each in now if each not in seen)):
            return
        seen = now
    reason = (
        f"forcing trigger {copies[0].plan.id} raises a team with a new copy of it, without end, which hangs the game"
    )
    raise GameCrashError(reason, firing.trigger.plan.id)


def _destroy_trigger(logic: Logic, firing: Firing, call: Call) -> None:
    copies = [trigger for trigger in logic.copies_of(call.trigger) if not trigger.destroyed]
    has_team_tags = next(reversed(logic.tags), 0) > len(logic.scenario.tags)  # their triggers come later in the list
    if copies and not has_team_tags and destroys_last_trigger(logic.scenario, call):
        reason = f"the action destroys trigger {copies[0].plan.id}, which is the last in the game's list"
        raise GameCrashError(reason, firing.trigger.plan.id)
    for trigger in copies:
        trigger.destroyed = True


def _destroy_tag(logic: Logic, _: Firing, call: Call) -> None:
    for tag in [tag for tag in logic.tags.values() if tag.definition is call.tag]:
        logic.doom(tag)
        if logic.quirks.destroys_at_once:
            logic.release(tag)


def _decide(if_player: str, otherwise: str) -> Handler:
    """Whichever house is named, it is the player's fate that is decided, and only the country is compared."""

    def decide(logic: Logic, _: Firing, call: Call) -> None:
        logic.verdict.flag(if_player if call.number("house") == logic.scenario.player_country else otherwise)

    return decide


def _force_end(logic: Logic, _firing: Firing, _call: Call) -> None:
    logic.verdict.flag("win")


def _run_timer(frames: Callable[[int, Call], int]) -> Handler:
    def run(logic: Logic, _: Firing, call: Call) -> None:
        logic.timer.run(logic.trace.frame, frames(logic.timer.left(logic.trace.frame), call))
        logic.wake("timer")
        logic.due = 0  # even with no tag to hear of it, the general list's walk has to stop it

    return run


def _frames(call: Call) -> int:
    return call.number("seconds") * FRAMES_PER_SECOND


def _assign(value: int) -> Handler:
    return lambda logic, _, call: logic.set_variable(variable_of(call["variable"]), value)


def _randomize_variable(logic: Logic, _: Firing, call: Call) -> None:
    logic.set_variable(variable_of(call["variable"]), logic.dice.between(call.number("least"), call.number("most")))


HANDLERS: dict[str, Handler] = {
    "enable_trigger": _enable,
    "disable_trigger": _disable,
    "force_trigger": _force,
    "destroy_trigger": _destroy_trigger,
    "destroy_tag": _destroy_tag,
    "allow_win": lambda *_: None,  # its hold was counted before the first frame
    "win": _decide("win", "lose"),
    "lose": _decide("lose", "win"),
    "announce_win": lambda logic, *_: logic.verdict.flag("win", at_once=True),
    "announce_lose": lambda logic, *_: logic.verdict.flag("lose", at_once=True),
    "force_end": _force_end,
    "start_timer": _run_timer(lambda left, _: left),
    "set_timer": _run_timer(lambda _, call: _frames(call)),
    "extend_timer": _run_timer(lambda left, call: left + _frames(call)),
    "shorten_timer": _run_timer(lambda left, call: left - _frames(call)),
    "stop_timer": lambda logic, *_: logic.timer.stop(logic.trace.frame),
    **dict.fromkeys(("set_local", "set_global"), _assign(1)),
    **dict.fromkeys(("clear_local", "clear_global"), _assign(0)),
    "modify_variable": lambda logic, _, call: arithmetic.modify(logic, call),
    "edit_variable": lambda logic, _, call: arithmetic.edit(logic, call),
    "randomize_variable": _randomize_variable,
}
