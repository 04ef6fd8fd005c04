"""One HTML file that shows a map, its logic, its findings and a replay, and needs nothing else."""

from __future__ import annotations

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

import jinja2

from openrts import __version__
from openrts.analysis.causes import CauseGraph, Node, NodeKind, Relation, node_of
from openrts.analysis.recording import placed_tracks
from openrts.checks import Finding
from openrts.checks.lines import CrossingLine, find_lines
from openrts.report.cards import Cards, name_of
from openrts.report.graph import HINDRANCES, LOOKS, caption_of, distinct_edges, is_bare
from openrts.report.view_map import TRACK_FORMAT, actor_data, house_data, packed, terrain_data
from openrts.report.view_replay import Replay, replay_data
from openrts.scenario import Scenario, Team
from openrts.terminal import inert

_LONGEST_ROW = 200
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_CHAIN_LINKS = (Relation.HOLDS, Relation.LINKS)
_ROWS_THAT_ARE_NODES = {"Tags": NodeKind.TAG, "AITriggerTypes": NodeKind.AI_TRIGGER, "VariableNames": NodeKind.LOCAL}


def render_page(
    scenario: Scenario, findings: Sequence[Finding], replay: Replay | None = None, *, edition: str | None = None
) -> str:
    """A page with an `edition` is for `watch` to serve. It reloads itself when the server has another edition."""
    live = edition and {"edition": edition, "map": _hash(ascii(scenario.path))}
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    style, script = _asset("page.css"), "".join(_modules("main.js", set()))
    width, height = scenario.size
    return environment.from_string(_asset("page.html")).render(
        name=inert(scenario.name),
        subtitle=[f"{width} by {height}", inert(scenario.basic.theater.lower()), scenario.engine.title],
        version=__version__,
        data=_inert_texts(_Page(scenario).data(findings, replay) | {"live": live}),
        style=style,
        script=script,
        style_hash=_hash(style),
        script_hash=_hash(script),
    )


def _inert_texts(data: object) -> object:
    """No text becomes markup, but a control character could still hide or reverse the words around it."""
    if isinstance(data, dict):
        return {key: _inert_texts(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_inert_texts, data))
    return inert(data) if isinstance(data, str) else data


def _asset(name: str) -> str:
    return (files("openrts.report.page") / name).read_text(encoding="utf-8")


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """A script after those that it imports, made to share one scope: a page of one file can't import."""
    if name not in seen:
        seen.add(name)
        source = _asset(name)
        for imported in _IMPORT.findall(source):
            yield from _modules(imported, seen)
        yield _EXPORT.sub("", _IMPORT.sub("", source))


def _hash(text: str) -> str:
    """It is written as the page's security policy needs it, which lets only our own script and style run."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


class _Page:
    """The data that the scripts read. It refers to a node of the graph by its position in the list."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.graph = CauseGraph(scenario)
        self.cards = Cards(self.graph)
        self.numbers = {node: number for number, node in enumerate(self.graph.nodes)}

    def data(self, findings: Sequence[Finding], replay: Replay | None) -> dict[str, Any]:
        scenario, numbers = self.scenario, self.numbers
        tracks = replay.recording.tracks if replay else placed_tracks(scenario)
        houses = house_data(scenario, tracks)
        motion = {
            "actors": actor_data(tracks, [house["name"] for house in houses], numbers),
            "replay": replay and _inert_texts(replay_data(scenario, replay, numbers)),
        }
        return {
            "name": scenario.name,
            "file": scenario.path.name,
            "briefing": " ".join(scenario.briefing.replace("@", " ").split()),
            "notices": scenario.notices,
            "terrain": terrain_data(scenario),
            "houses": houses,
            "waypoints": [{"number": each.number, "cell": each.cell} for each in scenario.waypoints.values()],
            "taggedCells": [{"cell": at, "node": numbers[node_of(tag)]} for at, tag in scenario.tagged_cells.items()],
            "lines": [self._line(line) for line in find_lines(self.graph.wiring)],
            "nodes": [self._node(node) for node in numbers],
            "edges": [
                (numbers[edge.cause], numbers[edge.effect], edge.relation.forwards, edge.relation in HINDRANCES)
                for edge in distinct_edges(self.graph)
            ],
            "findings": [self._finding(finding) for finding in sorted(findings, key=lambda each: each.severity.rank)],
            "tracks": TRACK_FORMAT,
            "motion": packed(json.dumps(motion, separators=(",", ":")).encode()),
        }

    def _node(self, node: Node) -> dict[str, Any]:
        card, thing = self.cards.of(node), self.graph.things.get(node)
        facts = [fact._asdict() | {"node": fact.node and self.numbers[fact.node]} for fact in card.facts]
        return {
            "kind": node.kind,
            "id": node.id,
            "name": name_of(self.graph, node),
            "caption": caption_of(node),
            "color": LOOKS[node.kind].color,
            "traits": card.summary,
            "line": card.row.line if card.row and card.row.file == self.scenario.path else None,
            "facts": [
                {key: value for key, value in fact.items() if value not in (None, ()) and value is not False}
                for fact in facts
            ],
            "tags": [self.numbers[tag] for tag in self._tags(node)],
            "raises": [self.numbers[edge.effect] for edge in self.graph.effects(node, Relation.RAISES)],
            "next": next((self.numbers[edge.effect] for edge in self.graph.effects(node, *_CHAIN_LINKS)), None),
            "house": thing.house if isinstance(thing, Team) else None,
            "bare": is_bare(self.graph, node),
        }

    def _tags(self, node: Node) -> list[Node]:
        """Those whose cells and objects light up when the node is selected."""
        if node.kind is NodeKind.TRIGGER:
            return [node_of(tag) for tag in self.graph.tags_of(self.scenario.triggers[node.id])]
        ridden = [edge.effect for edge in self.graph.effects(node, Relation.RIDES_ON)]
        return [node] if node.kind is NodeKind.TAG else ridden

    def _line(self, line: CrossingLine) -> dict[str, Any]:
        axis = "column" if line.is_column else "row"
        return {"axis": axis, "at": line.number, "node": self.numbers[node_of(line.tag)]}

    def _finding(self, finding: Finding) -> dict[str, Any]:
        section, key = finding.section, finding.key
        suspects = [
            Node(NodeKind.TRIGGER, finding.trigger or ""),
            *(Node(kind, key) for name, kind in _ROWS_THAT_ARE_NODES.items() if name == section),
            Node(NodeKind.TEAM, section),
            Node(NodeKind.SCRIPT, section),
        ]
        placed = self.scenario.object(f"{section}:{key}")
        return {
            "rule": finding.rule,
            "severity": finding.severity,
            "message": finding.message,
            "fix": finding.fix,
            "line": finding.line,
            "row": (f"[{section}] " if key else "") + finding.text.strip()[:_LONGEST_ROW],
            "node": next((self.numbers[node] for node in suspects if node in self.numbers), None),
            "cell": placed and placed.cell,
        }
