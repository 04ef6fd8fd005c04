"""A recorded play is rewritten so that it outlives an edit of the map."""

import pytest

from openrts import Game, load_scenario
from openrts.formats.play import Order, Play, Selector
from openrts.sim.play.durable import durable
from tests.builders import HOUSES, write_map
from tests.sim.arena import ARMS, RULES, cells, hut, logic, rows, soldier, trigger, unit

RECORDED = Play(
    orders=(
        Order("build", 0, house="GDI", type="HIKER", at=(44, 44)),
        Order("move", 40, who=("Infantry:1", "HIKER#7"), to=(50, 40)),
        Order("move", 40, who="Infantry:0", to=(38, 47)),
        Order("attack", 55, who="Units:0", target="Structures:1"),
        Order("stop", 500, who=("Infantry:0", "Infantry:1", "HIKER#7")),
    )
)


def mission(folder, civilians=0, seconds=2):
    people = [soldier(30, 40, "Neutral")] * civilians + [soldier(44, 47), soldier(44, 47)]
    text = rows("Units", [unit(40, 50)]) + rows("Structures", [hut(x, 55, "Nod") for x in (40, 46, 52)])
    text += rows("Infantry", people) + ARMS + "[GDI]\nAllies=GDI,Neutral\n"
    text += logic(trigger("go", f"1,13,0,{seconds}"))
    return load_scenario(write_map(folder, text, size=(50, 44), houses=f"{HOUSES}2=Neutral\n"), rules=RULES)


def played(scenario, play):
    game = Game.from_play(scenario, play)
    game.step(900)
    return game


def test_names_become_selectors_and_frames_become_delays(tmp_path):
    scenario = mission(tmp_path)
    play = durable(scenario, RECORDED)
    hut_in_the_middle = Selector("Nod", "HUT", near=(46, 55))
    assert play.orders[1:] == (
        Order("move", after="go", delay=9, who=Selector("GDI", "HIKER", nth=(2, 3)), to=(50, 40)),
        Order("move", meanwhile=True, who=Selector("GDI", "HIKER", nth=1), to=(38, 47)),
        Order("attack", meanwhile=True, delay=15, who=Selector("GDI", "CART"), target=hut_in_the_middle),
        Order("stop", meanwhile=True, delay=445, who=Selector("GDI", "HIKER")),
    )
    assert played(scenario, play).digest() == played(scenario, RECORDED).digest()


def test_it_outlives_a_new_civilian_and_a_longer_opening(tmp_path):
    play = durable(mission(tmp_path), RECORDED)
    edited = mission(tmp_path, civilians=1, seconds=9)
    assert cells(played(edited, play), type="HIKER") == [(30, 40), (38, 47), (50, 40), (50, 40)]
    assert cells(played(edited, play), type="HUT") == [(40, 55), (52, 55)]
    assert (30, 40) not in cells(played(edited, RECORDED), type="HIKER")


def test_orders_out_of_sequence_are_refused(tmp_path):
    with pytest.raises(ValueError, match="sorted"):
        durable(mission(tmp_path), Play(orders=RECORDED.orders[::-1]))
