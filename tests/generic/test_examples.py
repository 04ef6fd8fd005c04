import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("name", ["course", "warehouse", "lift", "car", "gateway"])
def test_the_docs_show_each_example_and_what_it_prints(name, capsys):
    example = ROOT / "examples" / f"{name}.py"
    runpy.run_path(str(example))
    code = example.read_text(encoding="utf-8").split("\n\n", 1)[1]
    page = (ROOT / "docs" / "generic.md").read_text(encoding="utf-8")
    assert f"```python\n{code}```\n\n```text\n{capsys.readouterr().out}```" in page
