import os
import re
import subprocess
import sys

import pytest

PROBE = """
from game.caller import twice
from openrts.generic.jit import needs_compiling
print(needs_compiling(twice), twice())
"""


@pytest.fixture
def run(tmp_path):
    package = tmp_path / "game"
    package.mkdir()
    (tmp_path / "temp").mkdir()
    (package / "__init__.py").write_text("")
    (package / "numbers.py").write_text("BASE = 1\n")
    (package / "caller.py").write_text(
        "from game.numbers import BASE\nfrom openrts.generic.jit import kernel\n"
        "@kernel\ndef twice():\n    return 2 * BASE\n"
    )

    def run(**settings):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
        own = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "TMPDIR": str(tmp_path / "temp"), **settings}
        command = [sys.executable, "-B", "-c", PROBE]
        return subprocess.check_output(command, cwd=tmp_path, env=inherited | own, text=True).strip()

    return run


def test_the_cache_is_used_until_it_is_damaged_or_an_imported_source_changes(run, tmp_path):
    assert [run(), run()] == ["True 2", "False 2"]
    for file in (tmp_path / "cache").rglob("*.nb?"):
        file.write_bytes(b"damaged")
    assert run() == "True 2"
    (tmp_path / "game" / "numbers.py").write_text("BASE = 5\n")
    assert run() == "True 10"


@pytest.mark.skipif(sys.platform == "win32", reason="sets POSIX permissions")
def test_an_unusable_cache_folder_falls_back_to_a_private_temporary_one_and_then_to_none(run, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert [run(), run()] == ["True 2", "False 2"]
    next((tmp_path / "temp").glob("openrts-*")).chmod(0o777)
    assert run() == "True 2"


def test_a_cache_with_some_bytes_zeroed_is_rebuilt(run, tmp_path):
    run()
    (file,) = (tmp_path / "cache").rglob("*.nbc")
    data = bytearray(file.read_bytes())
    code = re.search(rb"\x7fELF|\xcf\xfa\xed\xfe|\x64\x86", data).start() + 64
    data[code : code + 256] = bytes(256)  # The file still unpickles, and its machine code is broken.
    file.write_bytes(data)
    assert run().endswith(" 2")
    assert file.read_bytes() != data
