"""The same inputs give the same game, however it is run."""

import multiprocessing
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openrts import Game, load_scenario
from openrts.formats.playfile import read_play
from openrts.sim.play.game import view_of
from openrts.triggers.stateful import Stateful
from tests.sim.arena import ARMS, MAPS, assert_consistent, hut, logic, rows, soldier, start, trigger, unit

EXAMPLE = MAPS / "river-watch.map"


def play_out(game, frames):
    trace = []
    stop = game.subscribe(lambda record: trace.append(record.as_dict()))
    game.step(frames)
    stop()
    return trace, game.digest()


def assert_skipping_changes_nothing(make, frames):
    quick, watched = play_out(make(True), frames), make(True)
    assert quick == play_out(make(False), frames)
    view_of(watched).watch_steps(lambda *_: None)  # so that no step goes unreported
    assert play_out(watched, frames)[0] == quick[0]


def assert_snapshots_replay(game, frames, seed):
    """Take snapshots on the way, then jump between them in any order, with an order thrown in to leave a trail."""
    rng = random.Random(seed)
    snapshots = []
    for frame in sorted(rng.sample(range(frames), 5)):
        game.step(frame - game.frame)
        snapshots.append((game.snapshot(), game.digest()))
    _, end = play_out(game, frames - game.frame)
    rng.shuffle(snapshots)
    for snapshot, digest in snapshots:
        game.restore(snapshot)
        assert game.digest() == digest
        assert play_out(game, frames - game.frame)[1] == end
        game.restore(rng.choice(snapshots)[0])
        game.order("destroy", who={"kind": rng.choice(("vehicle", "infantry", "building"))})
        game.step(rng.randrange(50))
        assert_consistent(game)


@pytest.mark.parametrize("path", sorted(MAPS.rglob("*.play.toml")), ids=lambda path: path.name)
def test_every_case_is_the_same_with_and_without_skipping(path):
    play = read_play(path)
    scenario = load_scenario(play.map, rules=play.rules, engine=play.engine)
    assert_skipping_changes_nothing(lambda skipping: Game.from_play(scenario, play, skipping=skipping), play.frames)


@pytest.mark.parametrize("name", ["gdi1a", "gdi2a", "gdi4a", "gdi7a", "gdi9c", "nod1a", "nod8a"])
def test_real_missions_skip_and_restore_faithfully(corpus, name):
    scenario = load_scenario(corpus / "ts/Maps/Missions" / f"{name}.map")
    assert_skipping_changes_nothing(lambda skipping: Game(scenario, skipping=skipping), 3000)
    assert_snapshots_replay(Game(scenario), 3000, name)
    assert_snapshot_travels(Game(scenario), Game(load_scenario(scenario.path)), 3000)


def test_the_example_restores_faithfully():
    game = Game.from_play(load_scenario(EXAMPLE), read_play(MAPS / "river-watch-win.play.toml"))
    assert_snapshots_replay(game, 1500, 0)


@pytest.mark.parametrize("settings", [{"seed": 1}, {"difficulty": "hard"}, {"globals": [3]}])
def test_a_snapshot_needs_the_same_settings(settings):
    scenario = load_scenario(EXAMPLE)
    with pytest.raises(ValueError, match="same scenario and settings"):
        Game(scenario, **settings).restore(Game(scenario).snapshot())


def test_a_snapshot_needs_the_same_map(tmp_path):
    def game(action):
        return start(tmp_path, logic(trigger("only", "1,13,0,5", f"1,{action},0,0,0,0,0,0,A")))[0]

    with pytest.raises(ValueError, match="same scenario and settings"):
        game(1).restore(game(2).snapshot())


def assert_snapshot_travels(game, twin, frames):
    """The snapshot is pickled after its game has moved on, and the twin has a past of its own."""
    game.step(frames // 2)
    snapshot, digest = game.snapshot(), game.digest()
    expected = play_out(game, frames // 2)
    twin.order("destroy", who={"kind": "infantry"})
    twin.step(20)
    copy = pickle.loads(pickle.dumps(snapshot))
    for _ in range(2):
        twin.restore(copy)
        assert twin.digest() == digest
        assert play_out(twin, frames // 2) == expected


def play_on_from(snapshot):
    game = Game(load_scenario(EXAMPLE))
    game.restore(snapshot)
    return play_out(game, 2000)


def test_a_snapshot_goes_to_another_process():
    game = Game.from_play(load_scenario(EXAMPLE), read_play(MAPS / "river-watch-win.play.toml"))
    game.step(700)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(play_on_from, game.snapshot()).result() == play_out(game, 2000)
    assert game.outcome == "win"


def test_the_logic_hashes_without_the_frame(tmp_path):
    game, _ = start(tmp_path, logic(trigger("late", "1,13,0,10", "1,56,0,1,0,0,0,0,A")))
    seen = []
    for _ in range(4):
        game.step(60)
        seen.append(view_of(game).logic.fingerprint())
    assert seen[0] == seen[1] != seen[2] == seen[3]


def test_a_container_that_starts_as_none_is_copied_and_must_be_declared():
    class Late(Stateful):
        CONTAINERS = ("declared",)

        def __init__(self):
            self.declared = self.forgotten = None

    late = Late()
    late.save()
    late.declared = [1]
    saved = late.save()
    late.declared.append(2)
    assert saved["declared"] == [1]
    late.forgotten = {}
    with pytest.raises(TypeError, match="must name 'forgotten'"):
        late.check_containers()


def test_the_seed_and_the_state_show_in_the_digest(tmp_path):
    def digest(seed, amount):
        game, _ = start(tmp_path, rows("Units", [unit(47, 47)]), seed=seed)
        game.order("damage", who="Units:0", amount=amount)
        game.step()
        return game.digest()

    assert digest(0, 1) == digest(0, 1)
    assert len({digest(0, 1), digest(1, 1), digest(0, 2)}) == 3


def test_the_bytes_are_the_same_with_the_jit_off_and_another_hash_seed():
    command = [sys.executable, "-m", "openrts", "run", EXAMPLE, "--play", MAPS / "river-watch-win.play.toml"]

    def output(**environment):
        return subprocess.run([*command, "--format", "jsonl"], env=os.environ | environment, capture_output=True).stdout

    jitted = output(NUMBA_DISABLE_JIT="0", PYTHONHASHSEED="1")
    assert b'"outcome": "win"' in jitted
    assert output(NUMBA_DISABLE_JIT="1", PYTHONHASHSEED="2") == jitted


NAMES = [f"trg{index}" for index in range(6)]
small = st.integers(0, 2)
events = st.tuples(
    st.sampled_from([1, 6, 8, 9, 11, 12, 13, 14, 16, 25, 26, 32, 36, 37, 41, 47, 48, 51]), st.integers(0, 1)
)
actions = st.one_of(
    st.builds("{},0,{},0,0,0,0,A".format, st.sampled_from([6, 14, 23, 24, 26, 27, 32, 37, 38, 56, 57, 60]), small),
    st.builds("{},2,{},0,0,0,0,A".format, st.sampled_from([12, 22, 53, 54]), st.sampled_from(NAMES)),
    st.builds("70,3,{}-tag,0,0,0,0,A".format, st.sampled_from(NAMES)),
)
triggers = st.tuples(st.lists(events, min_size=1, max_size=3), st.lists(actions, max_size=3), small)


@settings(max_examples=60)
@given(st.lists(triggers, min_size=6, max_size=6), st.randoms(use_true_random=False))
def test_random_logic_is_the_same_with_and_without_skipping(tmp_path_factory, drawn, rng):
    made = [
        trigger(
            name,
            ",".join([str(len(tests)), *(f"{number},0,{value}" for number, value in tests)]),
            ",".join([str(len(effects)), *effects]),
            persistence,
        )
        for name, (tests, effects, persistence) in zip(NAMES, drawn, strict=True)
    ]
    tags = [f"{rng.choice(NAMES)}-tag" for _ in range(5)]
    text = logic(*made) + ARMS + f"[CellTags]\n47046={tags[0]}\n45049={tags[1]}\n"
    text += rows("Units", [unit(42, 47, tag=tags[2]), unit(54, 45, "Nod")])
    text += rows("Infantry", [soldier(50, 50, "Nod", tag=tags[3])]) + rows(
        "Structures", [hut(52, 44, "Nod", tag=tags[4])]
    )

    def make(skipping):
        game, _ = start(tmp_path_factory.mktemp("random"), text, skipping=skipping)
        game.order("move", frame=10, who="Units:0", to=(52, 43))
        game.order("credits", frame=40, house="GDI", amount=5)
        return game

    assert_skipping_changes_nothing(make, 300)


def test_a_timer_that_no_tag_watches_runs_out_with_skipping_too(tmp_path):
    timer = logic(trigger("hit", "1,41,0,0", "1,27,0,1,0,0,0,0,A", persistence=2))

    def make(skipping):
        game, _ = start(tmp_path, rows("Units", [unit(47, 47, tag="hit-tag")]) + timer, skipping=skipping)
        game.order("damage", frame=10, who="Units:0", amount=1)
        return game

    assert_skipping_changes_nothing(make, 60)


def test_the_example_ends_in_the_same_state_on_every_machine():
    """A change to the models moves this digest. A change of system, Python or numba must not."""
    game = Game.from_play(load_scenario(EXAMPLE), read_play(MAPS / "river-watch-win.play.toml"))
    game.step(2000)
    assert (game.outcome, game.frame, game.digest()) == ("win", 1665, "ac5595e3c24ec195dc3644e892c83704")
