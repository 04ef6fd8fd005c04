"""Mutates a target's samples, and notes each input that it neither reads nor refuses."""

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
_AWKWARD = (
    *(
        b"",
        b" ",
        b",",
        b";",
        b"=",
        b"[",
        b"]",
        b"\n",
        b"\r",
        b"\0",
        b"\xff",
        b"\x81",
        b"\x1b[2J",
        b"\xc2\xb2",
        b"<none>",
    ),
    *(b"-1", b"0", b"1", b"50", b"255", b"511", b"65535", b"2147483647", b"-2147483648", b"9" * 5000, b"1e999", b"ZZ"),
)


def mutate(data: bytes, rng: random.Random) -> bytes:
    """A few changes, some to bytes and some to whole fields."""
    for _ in range(rng.choice((1, 1, 2, 4, 8))):
        start = rng.randrange(len(data) + 1)
        end = start + rng.choice((1, 1, 2, 4, 40))
        choice = rng.random()
        if choice < 0.5 and (token := _TOKEN.search(data, start)):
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


def faults(name: str, runs: int, seed: int = 0, before_each: Callable[[], object] = lambda: None) -> Iterator[Fault]:
    reader, samples = TARGETS[name]
    rng = random.Random(f"{name} {seed}")
    with tempfile.TemporaryDirectory() as scratch:
        for _ in range(runs):
            data = mutate(rng.choice(samples), rng)
            before_each()
            started = time.process_time()
            try:
                reader(data, Path(scratch))
            except InputError:
                pass
            except Exception:
                yield Fault(data, traceback.format_exc(limit=-3))
            if time.process_time() - started > SLOW_SECONDS:
                yield Fault(data, f"took more than {SLOW_SECONDS} s\n")
