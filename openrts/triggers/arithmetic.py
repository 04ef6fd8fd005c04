"""Arithmetic on variables that hold whole numbers, which wraps at 32 bits."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from openrts.triggers.trace import GameCrashError
from openrts.triggers.variables import variable_of, variables_of

if TYPE_CHECKING:
    from openrts.scenario.parameters import Call
    from openrts.triggers.logic import Logic

Operation = Callable[[int, int], int]


def _assign(_: int, operand: int) -> int:
    return operand


def _divide(dividend: int, divisor: int) -> int:
    """Round towards zero, as the game's machine does it. Dividing by zero changes nothing."""
    return int(dividend / divisor) if divisor else dividend


def _remainder(dividend: int, divisor: int) -> int:
    return dividend - _divide(dividend, divisor) * divisor


def _invert(value: int, _: int) -> int:
    return ~value


_BASIC: tuple[Operation, ...] = (_assign, operator.add, operator.sub, operator.mul, _divide, _remainder)
_SHIFTS: tuple[Operation, ...] = (lambda value, by: value << (by & 31), lambda value, by: value >> (by & 31))
_BITWISE: tuple[Operation, ...] = (operator.xor, operator.or_, operator.and_)
# By the kind of the parameter that picks one.
_OPERATIONS: dict[str, tuple[Operation, ...]] = {
    "operation": (*_BASIC, lambda value, _: -value, *_SHIFTS, _invert, *_BITWISE, max, min),
    "edit": (*_BASIC, *_SHIFTS, _invert, *_BITWISE),
    "combination": (*_BASIC, *_SHIFTS, _assign, *_BITWISE),
}


def _operation(call: Call) -> Operation | None:
    operations, number = _OPERATIONS[call["operation"].parameter.kind], call.number("operation")
    return operations[number] if 0 <= number < len(operations) else None


def divides(call: Call) -> bool:
    return _operation(call) in (_divide, _remainder)


def modify(logic: Logic, call: Call) -> None:
    """Apply a call's operation and operand to its variable."""
    if operation := _operation(call):
        variable = variable_of(call["variable"])
        result = operation(logic.variables[variable], logic.variables.value_of(call["operand"]))
        logic.set_variable(variable, (result + 2**31) % 2**32 - 2**31)


def edit(logic: Logic, call: Call) -> None:
    """Modify a variable with no guard against a zero divisor, and tell its watchers even if it stays as it was."""
    operation, variables = _operation(call), logic.variables
    if operation is None or not all(each in variables for each in variables_of(call)):
        return
    if divides(call) and not variables.value_of(call["operand"]):
        raise GameCrashError(f"{call.spec.category} {call.spec.number} ({call.spec.name}) divides by zero")
    variable = variable_of(call["variable"])
    before = variables[variable]
    modify(logic, call)
    if variables[variable] == before:
        logic.notify_watchers(variable)
