"""All bad input raises one kind of error."""

from pathlib import Path


class InputError(Exception):
    """A file can't be used. The error reads as one line, with the file, the place and the cause."""

    def __init__(self, path: Path | str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.path = path
        self.cause = cause
        self.line = line

    def __str__(self) -> str:
        place = self.path if self.line is None else f"{self.path}:{self.line}"
        return f"{place}: {self.cause}"
