"""Counts and lists, in words."""

from collections.abc import Iterable

_MOST_LISTED = 4


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Such as "a, b and c", with no repeats. A long list is cut short."""
    words = list(dict.fromkeys(map(str, items)))
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)
