"""What a program may do from inside a step, and what it may hand to a game."""

import json

import numpy as np
import pytest

from tests.sim.arena import cells, logic, of_kind, rows, start, trigger, unit

ALARM = rows("Units", [unit(40, 47)]) + logic(trigger("alarm", "1,13,0,14", "1,56,0,3,0,0,0,0,A"))


@pytest.mark.parametrize("stride", [1, 7, 420])
@pytest.mark.parametrize(("delay", "frame"), [(0, 211), (30, 240)])
def test_a_subscribers_order_has_the_same_frame_at_any_step(tmp_path, stride, delay, frame):
    game, trace = start(tmp_path, ALARM)
    seen = []
    game.subscribe(lambda _: (seen.append(game.frame), game.order("set", local=1, delay=delay)), "fired")
    while game.frame < 420:
        game.step(stride)
    assert (seen, [record.frame for record in of_kind(trace, "order")]) == ([210], [frame])


def test_a_subscriber_that_raises_stops_the_step_and_loses_nothing(tmp_path):
    undisturbed, expected = start(tmp_path, ALARM)
    undisturbed.step(600)
    game, trace = start(tmp_path, ALARM)
    game.subscribe(lambda _: 1 / 0, "fired")
    with pytest.raises(ZeroDivisionError):
        game.step(600)
    assert (game.frame, game.locals) == (211, [3])
    game.step(600 - game.frame)
    assert (trace, game.digest()) == (expected, undisturbed.digest())


def test_a_game_that_is_interrupted_within_a_frame_goes_on_only_from_a_snapshot(tmp_path):
    def interrupt(_):
        raise KeyboardInterrupt

    game, _ = start(tmp_path, ALARM)
    before, stop = game.snapshot(), game.subscribe(interrupt, "fired")
    with pytest.raises(KeyboardInterrupt):
        game.step(600)
    stop()
    with pytest.raises(RuntimeError, match="restore a snapshot"):
        game.step()
    game.restore(before)
    game.step(600)
    assert game.locals == [3]


@pytest.mark.parametrize("deed", ["step", "snapshot", "restore"])
def test_a_subscriber_cannot_use_a_half_done_frame(tmp_path, deed):
    game, _ = start(tmp_path, ALARM)
    arguments = [game.snapshot()] if deed == "restore" else []
    game.subscribe(lambda _: getattr(game, deed)(*arguments), "fired")
    with pytest.raises(RuntimeError, match="a subscriber can't"):
        game.step(600)


def test_a_misspelt_kind_is_refused(tmp_path):
    with pytest.raises(ValueError, match="did you mean fired"):
        start(tmp_path)[0].subscribe(print, "fire")


def test_numpy_integers_serve_as_any_other(tmp_path):
    game, trace = start(tmp_path, ALARM)
    game.order("move", who={"near": (np.int16(40), 47)}, to=np.array([45, 47]), delay=np.int64(3))
    game.step(np.int64(100))
    game.finish()
    assert cells(game) == [(45, 47)]
    assert json.loads(json.dumps(trace[-1].as_dict()))["frame"] == 99
