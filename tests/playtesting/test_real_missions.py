"""Dead ends in real missions. The clock is the steady one, so each of these takes only what it needs."""

from openrts import load_scenario, playtest


def dead_ends(path, seconds, **options):
    report = playtest(load_scenario(path, **options), seconds=seconds, select=["dead-end"])
    assert not report.coverage.unreplayed
    return report.findings


def test_the_transport_of_the_second_gdi_mission_can_be_lost_for_good(corpus, steady_clock):
    (finding,) = dead_ends(corpus / "ts" / "Maps" / "Missions" / "gdi2a.map", 8)
    assert finding.proved
    assert "ORCATRAN" in finding.message


def test_the_weapons_test_is_told_from_its_fix(corpus, steady_clock):
    before, after = (
        {
            each.section
            for each in dead_ends(corpus / "fixed-bugs" / f"nod10a-bed22bf-{side}.map", 10, game=corpus / "ts")
        }
        for side in ("before", "after")
    )
    assert before - after == {"0AD2D880"}
