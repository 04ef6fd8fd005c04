"""What happens after each save: the map is checked at once, and the slow stages go to the worker."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from openrts.analysis.diff import compare
from openrts.formats.errors import InputError
from openrts.formats.playfile import read_play
from openrts.formats.settings import Settings
from openrts.report.findings import findings_text, skip_notices
from openrts.report.watch import save_text
from openrts.scenario import load_scenario
from openrts.terminal import inert
from openrts.watch import stages
from openrts.watch.disk import Disk, Inputs
from openrts.watch.plays import PlayFiles
from openrts.watch.server import Page, PageServer
from openrts.watch.versions import Version, read_version
from openrts.watch.worker import Job, Worker

_PATIENCE = 1.5  # seconds that an editor is given to finish a map which looks half-written
_PAGE = "page"  # This is the topic of the job that draws the page. That of a map's play files is its path.
_PLAYTEST = "playtest"  # With a map's path, this is the topic of its playtest.


class Session:
    """`flags` say how to read a map. `tell` prints a title with a text, and `note` prints what was assumed."""

    def __init__(
        self,
        paths: Sequence[Path],
        flags: dict[str, Any],
        play_file: Path | None,
        *,
        server: PageServer,
        worker: Worker,
        tell: Callable[[str, str], object],
        note: Callable[[Iterable[str]], object],
        playtest: bool = False,
    ) -> None:
        self._flags, self._wants_playtest = flags, playtest
        self._server, self._worker, self._tell, self._note = server, worker, tell, note
        self._disk = Disk(paths)
        self._plays = PlayFiles(play_file)
        self._versions: dict[Path, Version] = {}  # the last of each map that could be read
        self._refusals: dict[Path, str] = {}  # why each map that can't be read now is refused

        files = self._disk.changes()
        self._stale = list(filter(self._disk.is_own_map, files))  # the maps to read, the most urgent first
        if not self._stale:
            raise InputError(paths[0], "is not a map, and has no maps in it")
        # A wrong call is refused at once. Whatever goes wrong later is told, and then waited out.
        if len(self._stale) == 1:
            load_scenario(self._stale[0], **flags)
        if play_file:
            read_play(play_file)
        self._read_plays(dict.fromkeys(filter(None, (*files, play_file))))
        self._shown = next(filter(self._plays.replayed_on, self._stale), self._stale[0])  # the map in the page

    def run(self) -> None:
        """Follow the files until the process is interrupted."""
        self.catch_up()
        for should_look in self._disk.ticks():
            if should_look:
                self.catch_up()
            self._worker.advance()

    def catch_up(self) -> None:
        """Read each map that has changed. A save that comes meanwhile goes ahead of those that are waiting."""
        self._take_changes()
        while self._stale:
            self._read_map(self._stale[0])
            self._take_changes()
            self._worker.advance()

    def _take_changes(self) -> None:
        if not (changed := self._disk.changes()):
            return
        self._read_plays(changed)
        saved = [path for path in changed if path in self._versions or self._disk.is_own_map(path)]
        if self._shown not in saved:
            self._shown = next(filter(Path.is_file, saved), self._shown)
        affected = [path for path, version in self._versions.items() if any(map(version.inputs.include, changed))]
        urgent = sorted((*saved, *affected, *self._refusals), key=lambda path: path != self._shown)
        self._stale = list(dict.fromkeys((*urgent, *self._stale)))
        for path in urgent:
            self._worker.cancel(path)
            self._worker.cancel((_PLAYTEST, path))
        if self._shown in urgent:
            self._worker.cancel(_PAGE)
        for path in (path for path in self._versions if path not in self._stale):
            if self._plays.are_touched(self._plays.of(path), changed):
                self._run_plays(path)
            if path == self._shown and (file := self._plays.replayed) and self._plays.are_touched([file], changed):
                self._draw_page()

    def _read_plays(self, files: Iterable[Path]) -> None:
        for error in self._plays.read_again(files):
            self._tell(str(error.path), inert(str(error)))
        self._disk.add_inputs(Inputs(self._plays.inputs))

    def _read_map(self, path: Path) -> None:
        previous, version = self._versions.get(path), read_version(path, Settings(**self._flags))
        refusal = version.report.refusal if path.exists() else f"{path} is gone. It will be read when it is back."
        is_told = refusal and refusal == self._refusals.get(path)
        may_be_unfinished = previous and not is_told and version.looks_cut_short(previous)
        if self._disk.changes_again(path, _PATIENCE if may_be_unfinished else 0):
            return
        self._stale.remove(path)
        self._disk.add_inputs(version.inputs)
        if not refusal:
            self._accept(path, previous, version)
            return
        self._refusals[path] = refusal
        if not is_told:
            self._tell(str(path), inert(refusal))
        if path == self._shown:
            self._server.status = inert(refusal)

    def _accept(self, path: Path, previous: Version | None, version: Version) -> None:
        self._refusals.pop(path, None)
        self._versions[path] = version
        self._note((*version.report.notices, *skip_notices([version.report])))
        if previous and previous.scenario and version.scenario:
            text = save_text(compare(previous.scenario, version.scenario), previous.report, version.report)
        else:
            text = findings_text([version.report])
        self._tell(str(path), text)
        self._run_plays(path)
        if path == self._shown:
            self._draw_page()
        if self._wants_playtest:
            tell = partial(self._tell, f"the playtest of {path}")
            job = Job((_PLAYTEST, path), partial(stages.run_playtest, path, self._flags), tell, tell, gives_way=True)
            self._worker.add(job, urgent=path == self._shown)

    def _run_plays(self, path: Path) -> None:
        self._worker.cancel(path)
        if files := self._plays.of(path):
            tell = partial(self._tell, f"the play files of {path}")
            job = Job(path, partial(stages.run_play_files, files, self._flags), tell, tell)
            self._worker.add(job, urgent=path == self._shown)

    def _draw_page(self) -> None:
        path, edition, server = self._shown, uuid4().hex, self._server

        def publish(drawing: stages.Drawing) -> None:
            server.page, server.status = Page(edition, drawing.html), inert(drawing.trouble)

        def fail(reason: str) -> None:
            server.status = f"The page could not be drawn: {reason}"
            self._tell(str(path), server.status)

        findings = self._versions[path].report.findings
        work = partial(stages.draw_page, path, self._plays.replayed_on(path), self._flags, findings, edition)
        server.status = f"Replaying {inert(path.name)}…"
        self._worker.cancel(_PAGE)
        self._worker.add(Job(_PAGE, work, publish, fail), urgent=True)
