from openrts.analysis.causes import Node, NodeKind
from openrts.analysis.recording import CELL_PARTS, MOST_REPEATS, Place, placed_tracks, record_run
from openrts.sim.play.game import Game
from tests.builders import load_text
from tests.mission import MISSION, edited


def cell_of(pose):
    return pose.x // CELL_PARTS, pose.y // CELL_PARTS


def walking_game(scenario):
    game = Game(scenario)
    game.order("move", who="Units:0", to=(24, 20))
    return game


def test_tracks_follow_the_game(tmp_path):
    game = walking_game(load_text(tmp_path, MISSION))
    game.order("destroy", who="Structures:0", frame=800)
    recording = record_run(game, 2000)
    tracks = {track.name: track for track in recording.tracks}
    titan, plant = tracks["Units:0"], tracks["Structures:0"]
    assert (cell_of(titan.poses[0]), cell_of(titan.poses[-1])) == ((15, 20), (24, 20))
    assert [pose.place for pose in plant.poses[-2:]] == [Place.GROUND, Place.AWAY]
    assert 800 <= plant.frames[-1] < 810
    assert recording.end["outcome"] == "lose"
    assert [frame for frame, node in recording.timetable if node == Node(NodeKind.TEAM, "TEAM")] == [15]


def test_recording_does_not_change_the_game(tmp_path):
    scenario = load_text(tmp_path, MISSION)
    plain = walking_game(scenario)
    plain.step(500)
    assert record_run(walking_game(scenario), 500).end["digest"] == plain.digest()


def test_a_still_map_has_its_objects_where_a_run_starts_them(tmp_path):
    scenario = load_text(tmp_path, MISSION)
    started = record_run(Game(scenario), 0).tracks
    assert [track.poses for track in placed_tracks(scenario)] == [track.poses for track in started]


def test_thinning_keeps_within_the_budget_and_keeps_the_ends(tmp_path):
    scenario = load_text(tmp_path, MISSION)
    full, thin = (record_run(walking_game(scenario), 900, most).tracks for most in (10_000, 40))
    assert sum(len(track.poses) for track in thin) <= 40 < sum(len(track.poses) for track in full)
    assert [(t.poses[0], t.poses[-1]) for t in thin] == [(t.poses[0], t.poses[-1]) for t in full]


def test_a_trigger_that_fires_on_every_frame_does_not_flood_the_log(tmp_path):
    text = edited(("EEE=1,26,0,0", "EEE=1,13,0,0"))
    recording = record_run(Game(load_text(tmp_path, text)), 300)
    assert sum(node == Node(NodeKind.TRIGGER, "EEE") for _, node in recording.timetable) == 300
    assert sum(record.fields.get("trigger") == "EEE" for record in recording.log) == MOST_REPEATS
