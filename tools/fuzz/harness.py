"""Mutates a target's samples, and notes each input that it neither reads nor refuses."""

import contextlib
import random
import re
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from openrts.formats.errors import InputError

SLOW_SECONDS, HUNG_SECONDS = 5, 120

Reader = Callable[[bytes, Path], object]


class Fault(NamedTuple):
    data: bytes
    report: str


TARGETS: dict[str, tuple[Reader, tuple[bytes, ...]]] = {}


def target(*samples: bytes) -> Callable[[Reader], Reader]:
    def register(reader: Reader) -> Reader:
        TARGETS[reader.__name__.removeprefix("fuzz_")] = reader, samples
        return reader

    return register


_TOKEN = re.compile(rb"[^,=\n\[\]]+")
_NUMBER = re.compile(rb"-?\d+")
_NUMBERS = (b"-1", b"0", b"1", b"2", b"50", b"255", b"511", b"65535", b"2147483647", b"-2147483648", b"9" * 19)
_PUNCTUATION = (b"", b" ", b",", b";", b"=", b"[", b"]", b"\n", b"\r")
_ODD_TEXT = (b"\0", b"\xff", b"\x81", b"\x1b[2J", b"\xc2\xb2", b"<none>", b"9" * 5000, b"1e999", b"ZZ")
_AWKWARD = (*_NUMBERS, *_PUNCTUATION, *_ODD_TEXT)


def mutate(data: bytes, rng: random.Random) -> bytes:
    """Make a few changes. A third of the inputs have only other numbers, so that they get past the parsers."""
    only_numbers = rng.random() < 1 / 3
    for _ in range(rng.choice((1, 1, 2, 4, 8))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((1, 1, 2, 4, 40))
        choice = rng.random()
        if only_numbers and (number := _NUMBER.search(data, start) or _NUMBER.search(data)):
            (start, end), new = number.span(), rng.choice(_NUMBERS)
        elif choice < 0.5 and (token := _TOKEN.search(data, start)):
            other = _TOKEN.search(data, rng.randrange(len(data)))
            (start, end), new = token.span(), other[0] if other and choice < 0.2 else rng.choice(_AWKWARD)
        elif choice < 0.8:
            new = rng.choice((rng.randbytes(end - start), b"\xff" * (end - start), bytes(end - start)))
        elif choice < 0.97:
            new = data[start:end] * rng.choice((0, 2, 20))
        else:
            new, end = b"", len(data)
        data = data[:start] + new + data[end:]
    return data


def written(folder: Path, name: str, data: bytes) -> Path:
    (folder / name).write_bytes(data)
    return folder / name


def _seconds(reader: Reader, data: bytes, folder: Path) -> float:
    started = time.process_time()
    with contextlib.suppress(InputError):
        reader(data, folder)
    return time.process_time() - started


def faults(name: str, runs: int, seed: int = 0, before_each: Callable[[], object] = lambda: None) -> Iterator[Fault]:
    reader, samples = TARGETS[name]
    rng = random.Random(f"{name} {seed}")
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(runs):
            data = mutate(rng.choice(samples), rng)
            before_each()
            try:
                # A slow input is tried again, as the first to need a kernel pays for compiling it.
                if all(_seconds(reader, data, Path(scratch)) > SLOW_SECONDS for _ in range(2)):
                    yield Fault(data, f"took more than {SLOW_SECONDS} s\n")
            except Exception:
                yield Fault(data, traceback.format_exc(limit=-3))
