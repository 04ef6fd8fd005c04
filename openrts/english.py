"""These helpers put counts, lists and suggestions into words."""

from collections.abc import Iterable

_MOST_LISTED = 4


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def listed(items: Iterable[object], joint: str = "and") -> str:
    """Join the items as in "a, b and c". Repeats are dropped, and a long list is cut short."""
    words = list(dict.fromkeys(map(str, items)))
    if len(words) > _MOST_LISTED:
        words[_MOST_LISTED - 1 :] = [f"{len(words) - _MOST_LISTED + 1} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def suggestion(word: str, known: Iterable[str]) -> str:
    """Offer the nearest known names, as the end of a sentence about a name that was not found."""
    import difflib

    close = difflib.get_close_matches(word, list(known), n=3)
    return f"; did you mean {' or '.join(close)}?" if close else ""
