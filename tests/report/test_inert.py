"""Text from a map stays text in each file that a report is written to."""

import base64
import json
import re
import zlib
from pathlib import Path
from xml.etree import ElementTree

from openrts.analysis.trials import Trial, Verdict
from openrts.report.trials import trials_junit
from tests.builders import write_map
from tests.mission import edited, openrts

REVERSE = "\N{RIGHT-TO-LEFT OVERRIDE}"


def test_no_text_of_a_page_can_reverse_its_neighbours(tmp_path):
    names = ("Crossing", "Sappers", "Gate open", "Open the gate")
    path = write_map(tmp_path, edited(*((name, f"{name}{REVERSE}!") for name in names)))
    openrts("view", path, "--frames", "300", "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    data = json.loads(re.search('"application/json">(.*?)</script>', page)[1])
    motion = json.loads(zlib.decompress(base64.b64decode(data["motion"])))
    for part in (data, motion):
        texts = json.dumps(part, ensure_ascii=False)
        assert REVERSE not in texts
        assert r"\\u202e!" in texts


def test_junit_is_well_formed_whatever_a_name_holds():
    xml = trials_junit([Verdict(Trial(Path("a\ufffe.play.toml")), error="no trigger \x1b\uffff<")])
    assert ElementTree.fromstring(xml).find(".//error").text == r"no trigger \x1b\uffff<"
