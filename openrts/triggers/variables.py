"""Local and global variables, and the mission timer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from openrts.triggers.stateful import Stateful

if TYPE_CHECKING:
    from openrts.scenario import Scenario
    from openrts.scenario.parameters import Argument, Call

SCOPES = ("local", "global")
VariableKey = tuple[str, int]


def variable_of(argument: Argument) -> VariableKey:
    return argument.parameter.kind, argument.value


def variables_of(call: Call) -> list[VariableKey]:
    return [variable_of(argument) for argument in call.arguments if argument.parameter.kind in SCOPES]


class Variables(Stateful):
    CONTAINERS = ("values",)

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self.values: dict[VariableKey, int] = {}

    def __contains__(self, variable: VariableKey) -> bool:
        return self._scenario.has_variable(*variable)

    def __getitem__(self, variable: VariableKey) -> int:
        return self.values.get(variable, 0)

    def value_of(self, argument: Argument) -> int:
        """Return an argument's number, or the value of the variable that it names."""
        return self[variable_of(argument)] if argument.parameter.kind in SCOPES else argument.value

    def store(self, variable: VariableKey, value: int) -> bool:
        """Say whether that changed anything. The game ignores a variable that it doesn't have."""
        if self[variable] == value or variable not in self:
            return False
        self.values[variable] = value
        return True

    def that_are_set(self, scope: str) -> list[int]:
        return sorted(index for (kind, index), value in self.values.items() if kind == scope and value)


class MissionTimer(Stateful):
    def __init__(self) -> None:
        self.ends: int | None = None  # while it runs
        self.held = 0  # the frames left, while it is stopped

    def left(self, frame: int) -> int:
        return self.held if self.ends is None else max(self.ends - frame, 0)

    def expired(self, frame: int) -> bool:
        return self.ends is not None and frame >= self.ends

    def run(self, frame: int, frames: int) -> None:
        self.ends, self.held = frame + max(frames, 0), 0

    def stop(self, frame: int) -> None:
        self.held, self.ends = self.left(frame), None
