import pytest

from tools import fuzz


@pytest.mark.parametrize("name", ["ini", "lcw", "packs", "mix", "tiles", "map"])
def test_mutated_files_are_read_or_refused(name):
    assert [fault.report for fault in fuzz.faults(name, runs=100)] == []


def test_the_fuzzer_sees_a_fault(monkeypatch):
    monkeypatch.setitem(fuzz.TARGETS, "fragile", (lambda data, folder: int(data), (b"12345",)))
    assert any("ValueError" in fault.report for fault in fuzz.faults("fragile", runs=20))
