import pytest

from tests.sim.arena import ARMS, assert_consistent, cells, hut, logic, of_kind, rows, soldier, start, trigger, unit

RICH = "[GDI]\nCredits=3\nTechLevel=5\nPlayerControl=yes\n"


def failures(trace):
    return [record["reason"] for record in of_kind(trace, "order_failed")]


def test_an_attack_closes_in_and_fires_at_the_rules_rate(tmp_path):
    game, trace = start(tmp_path, rows("Units", [unit(40, 47)]) + rows("Structures", [hut(50, 47, "Nod")]) + ARMS)
    game.order("attack", who="Units:0", target="Structures:0")
    game.step(400)
    (death,) = of_kind(trace, "destroyed")
    assert (death["object"], death["by"], cells(game)) == ("Structures:0", "Units:0", [(46, 47)])
    walk, reloads = 6 * 256 // 20, 400 // 50 - 1
    assert walk + 20 * reloads <= death.frame <= walk + 23 * reloads


@pytest.mark.parametrize(("allies", "deaths"), [("GDI", 1), ("GDI,Nod", 0)])
def test_a_guard_fires_on_foes_and_not_on_allies(tmp_path, allies, deaths):
    text = rows("Units", [unit(47, 47), unit(49, 47, "Nod", "WAGON")]) + ARMS + f"[GDI]\nAllies={allies}\n"
    game, trace = start(tmp_path, text)
    game.step(300)
    assert len(of_kind(trace, "destroyed")) == deaths


def test_the_computer_comes_for_whoever_shoots_at_it(tmp_path):
    game, trace = start(tmp_path, rows("Units", [unit(40, 47, kind="WAGON"), unit(52, 47, "Nod")]) + ARMS)
    game.order("damage", who="Units:1", amount=1, by="Units:0")
    game.step(400)
    assert [record["object"] for record in of_kind(trace, "destroyed")] == ["Units:0"]


def test_soldiers_board_ride_and_get_out(tmp_path):
    text = rows("Units", [unit(47, 47)]) + rows("Infantry", [soldier(42, 47), soldier(42, 48), soldier(42, 49)])
    game, trace = start(tmp_path, text + "[CART]\nPassengers=2\n")
    game.order("enter", who={"type": "HIKER"}, target="Units:0")
    game.order("move", frame=300, who="Units:0", to=(57, 47))
    game.order("unload", frame=500, who="Units:0")
    game.step(499)
    assert game.objects("Units:0")[0]["passengers"] == 2
    game.step(100)
    assert sorted(abs(x - 57) <= 1 for x, _ in cells(game, type="HIKER")) == [False, True, True]
    assert len(failures(trace)) == 1
    assert "no room" in failures(trace)[0]
    assert_consistent(game)


def test_an_engineer_makes_two_arrival_offers_and_then_the_owner_one(tmp_path):
    triggers = logic(trigger("gdi", "1,1,0,0", persistence=2, link="nod"), trigger("nod", "1,1,0,1"))
    objects = rows("Infantry", [soldier(44, 47)]) + rows("Structures", [hut(47, 47, "Nod", tag="gdi-tag")])
    game, trace = start(tmp_path, triggers + objects + "[HIKER]\nEngineer=yes\n[HUT]\nCapturable=yes\n")
    game.order("capture", who="Infantry:0", target="Structures:0")
    game.step(100)
    assert [record["trigger"] for record in of_kind(trace, "fired")] == ["gdi", "gdi", "nod"]
    assert [(each["name"], each["owner"]) for each in game.objects()] == [("Structures:0", "GDI")]


def test_a_deployed_vehicle_keeps_its_name_and_counts_as_built(tmp_path):
    text = rows("Units", [unit(47, 47)]) + logic(trigger("built", "1,19,0,0")) + "[CART]\nDeploysInto=HUT\n"
    game, trace = start(tmp_path, text)
    game.order("deploy", frame=5, who="Units:0")
    game.step(10)
    assert game.objects("Units:0")[0]["type"] == "HUT"
    assert [record.frame for record in of_kind(trace, "fired")] == [5]


def test_selling_refunds_half_and_is_no_loss(tmp_path):
    triggers = logic(trigger("gone", "1,48,0,0"), trigger("lost", "1,15,0,1"))
    game, trace = start(tmp_path, triggers + rows("Structures", [hut(47, 47, tag="gone-tag")]))
    game.order("sell", who="Structures:0")
    game.step(100)
    assert [record["trigger"] for record in of_kind(trace, "fired")] == ["gone"]
    assert (game.objects(), game.house("GDI")["credits"]) == ([], 50)


def test_repair_costs_money_and_takes_time(tmp_path):
    game, _ = start(tmp_path, RICH + rows("Structures", [hut(47, 47)]))
    game.order("damage", who="Structures:0", amount=50)
    game.order("repair", who="Structures:0")
    game.step(30)
    assert 350 < game.objects()[0]["strength"] < 400
    game.step(200)
    assert (game.objects()[0]["strength"], game.house("GDI")["credits"]) == (400, 290)


def test_production_pays_waits_and_says_what_it_could_not_pay_for(tmp_path):
    game, trace = start(tmp_path, RICH + rows("Structures", [hut(47, 47, kind="WORKSHOP")]))
    game.order("produce", house="GDI", type="HIKER", amount=4)
    game.order("produce", house="GDI", type="CART")
    game.step(600)
    game.finish()
    assert [record.frame for record in of_kind(trace, "built")] == [
        54,
        108,
        162,
    ]  # 72 frames come down to 54 whole steps
    assert game.house("GDI")["credits"] == 0
    assert failures(trace) == [
        "GDI has no factory for a vehicle such as CART",
        "HIKER was still waiting to be paid for",
    ]


def test_production_needs_its_prerequisites(tmp_path):
    game, trace = start(
        tmp_path, RICH + rows("Structures", [hut(47, 47, kind="WORKSHOP")]) + "[HIKER]\nPrerequisite=MAST\n"
    )
    game.order("produce", house="GDI", type="HIKER")
    game.step(200)
    assert failures(trace) == ["HIKER needs MAST, which GDI lacks"]


def test_an_order_may_wait_for_a_trigger(tmp_path):
    game, trace = start(tmp_path, logic(trigger("go", "1,13,0,2"), trigger("never", "1,0,0,0")))
    game.order("set", after="go", delay=4, local=1)
    game.order("set", after="never", local=2)
    game.step(100)
    game.finish()
    assert [(record.frame, record["index"]) for record in of_kind(trace, "variable")] == [(35, 1)]
    assert failures(trace) == ["never never fired"]


def test_an_order_to_a_dead_object_is_reported(tmp_path):
    game, trace = start(tmp_path, rows("Units", [unit(47, 47)]))
    game.order("destroy", who="Units:0")
    game.order("move", who="Units:0", to=(50, 50))
    game.step()
    assert failures(trace) == ["nothing alive matches Units:0"]


def test_an_order_while_input_is_locked_is_carried_out_and_flagged(tmp_path):
    lock = logic(trigger("lock", "1,13,0,0", "1,46,0,0,0,0,0,0,A"))
    game, trace = start(tmp_path, lock + rows("Units", [unit(47, 47), unit(40, 40, "Nod")]))
    game.order("move", frame=5, who="Units:0", to=(50, 47))
    game.order("move", frame=5, who="Units:1", to=(43, 40))
    game.step(100)
    assert [record["locked"] for record in of_kind(trace, "order")] == [True, False]
    assert cells(game) == [(50, 47), (43, 40)]


@pytest.mark.parametrize(
    ("verb", "fields", "complaint"),
    [
        ("move", {"who": "Units:9", "to": (47, 47)}, "places no object 'Units:9'"),
        ("move", {"who": "Units:0", "to": (1, 1)}, "1,1 is not on the map"),
        ("move", {"who": "Units:0", "to": "C"}, "no waypoint 2"),
        ("credits", {"house": "Nood", "amount": 1}, "did you mean Nod"),
        ("build", {"house": "GDI", "type": "HUTT", "at": (47, 47)}, "did you mean HUT"),
        ("set", {"global_": 50}, "from 0 to 49"),
        ("set", {"local": 1, "after": "nothing"}, "no trigger 'nothing'"),
    ],
)
def test_an_order_that_can_never_make_sense_is_refused(tmp_path, verb, fields, complaint):
    game, _ = start(tmp_path, rows("Units", [unit(47, 47)]))
    with pytest.raises(ValueError, match=complaint):
        game.order(verb, **fields)
