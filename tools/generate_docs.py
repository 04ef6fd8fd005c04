"""Write the docs pages that are made from the project's own tables. A test fails while one of them is stale.

python tools/generate_docs.py
"""

from collections.abc import Callable
from pathlib import Path

from openrts.formats.output import write_whole
from openrts.report import manual_pages, rules

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by tools/generate_docs.py. Edit its sources, not this file. -->\n"

# Each gives Markdown by file name.
SOURCES: tuple[Callable[[], dict[str, str]], ...] = (manual_pages.docs_pages, rules.docs_pages)


def pages() -> dict[Path, str]:
    return {DOCS / name: NOTICE + text for source in SOURCES for name, text in source().items()}


def stale() -> list[Path]:
    return [path for path, text in pages().items() if not path.is_file() or path.read_text(encoding="utf-8") != text]


if __name__ == "__main__":
    made = pages()
    for page in stale():
        write_whole(page, made[page])
        print(f"wrote {page.relative_to(DOCS.parent)}")
