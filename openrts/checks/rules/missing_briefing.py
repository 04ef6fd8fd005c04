"""In Red Alert 2, a campaign's mission has no entry in the list of missions, or the entry names a text that is missing.

That list gives a mission its name, its briefing and its loading screen, in a section named after its file. Entries for
missions that are not in the game folder are not judged.
"""

from collections.abc import Iterator

from openrts.checks.findings import Gap, Problem, Severity
from openrts.checks.modsurvey import ModSurvey

SEVERITY = Severity.WARNING
FIX = "Add a section for it, named after its file in capitals."
EXAMPLE = """
 ; with --engine yr, in missionmd.ini
-[SECNOD.MAP]
+[SECOND.MAP]
 LS800BkgdName=LS800A02.SHP
"""
_LABELS = ("UIName", "Briefing", "LSLoadMessage", "LSLoadBriefing")


def find_in_mod(survey: ModSurvey) -> Iterator[Problem | Gap]:
    mod, routes = survey.mod, survey.routes
    if (listing := mod.briefings) is None:
        return
    entries = {name.lower() for name in listing.blocks}
    for stop in {stop.path: stop for stop in reversed(routes.next_stops) if stop.path}.values():
        if entries.isdisjoint({stop.row.value.lower(), stop.file_name.lower()}):
            message = f"{stop.row.value} has no entry in {listing.path.name}, so it has no briefing or loading screen."
            yield Problem(stop.row, message)
    for section in (listing.section(name) for name in listing.blocks if mod.find_map(name)):
        for row in filter(None, map(section.row, _LABELS)):
            if not survey.strings.is_whole:
                yield Gap.LISTS
            elif survey.strings.get(row.value) is None:
                message = f"{row.key} of {section.name} is {row.value}, which {mod.file_name('Strings')} does not have."
                yield Problem(row, message, fix="Correct the label, or add it.", cause=f"texts of {section.name}")
