import runpy
from pathlib import Path


def test_generated_pages_are_up_to_date():
    generator = runpy.run_path(str(Path(__file__).parents[1] / "tools" / "generate_docs.py"))
    assert generator["stale"]() == [], "run python tools/generate_docs.py"
