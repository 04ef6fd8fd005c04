"""A baseline records the findings that a project knows of, without their lines, so that only new ones are reported."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from openrts.formats.errors import InputError
from openrts.formats.output import write_whole
from openrts.formats.settings import relative_name
from openrts.formats.text import read_bytes
from openrts.formats.tomltext import decode_toml

Identity = tuple[str, str, str]
"""A finding's rule, its section, and what tells its row from the others there."""

VERSION = 1


class Baseline:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._maps: dict[str, list[Identity]] = {}

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        baseline = cls(path)
        text = decode_toml(read_bytes(path))
        try:
            document = json.loads(text)
            if document["version"] > VERSION:
                raise InputError(path, "is a baseline from a later release of openrts")
            for name, entries in document["maps"].items():
                baseline._maps[name] = [(str(rule), str(section), str(row)) for rule, section, row in entries]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            line = error.lineno if isinstance(error, json.JSONDecodeError) else None
            raise InputError(path, "is not a baseline: make one with --write-baseline", line) from None
        return baseline

    def known(self, map_path: Path) -> dict[Identity, int]:
        """Return how many findings of each identity there were."""
        return Counter(self._maps.get(relative_name(map_path, self.path.parent), ()))

    def record(self, map_path: Path, identities: Iterable[Identity]) -> None:
        self._maps[relative_name(map_path, self.path.parent)] = sorted(identities)

    def write(self) -> None:
        """Write one finding to a line, in a fixed order, so that the file's history reads well."""
        blocks = (
            f"    {json.dumps(name)}: [\n" + ",\n".join(f"      {json.dumps(each)}" for each in entries) + "\n    ]"
            for name, entries in sorted(self._maps.items())
            if entries
        )
        maps = ",\n".join(blocks)
        write_whole(self.path, f'{{\n  "version": {VERSION},\n  "maps": {{\n{maps}\n  }}\n}}\n')
