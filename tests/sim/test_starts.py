from tests.sim.arena import of_kind, start

LOBBY = """
[Basic]
MultiplayerOnly=1
[Waypoints]
0=47040
1=47054
[General]
BaseUnit=DUMMY
[VehicleTypes]
90=DUMMY
91=GDIRIG
92=NODRIG
[BuildingTypes]
90=DEPOT
[GDIRIG]
Strength=100
Owner=GDI
DeploysInto=DEPOT
[NODRIG]
Strength=100
Owner=Nod
DeploysInto=DEPOT
[DEPOT]
Strength=100
Factory=BuildingType
"""


def test_each_start_gets_its_sides_own_base_unit_in_place_of_a_dummy(tmp_path):
    game, _ = start(tmp_path, LOBBY, engine="cncnet", players=["Nod", "GDI"])
    assert [(each["owner"], each["type"]) for each in game.objects()] == [("Spawn1", "NODRIG"), ("Spawn2", "GDIRIG")]


def test_only_a_base_unit_that_was_deployed_can_cost_the_game(tmp_path):
    game, trace = start(tmp_path, LOBBY, engine="cncnet", players=2)
    game.order("deploy", who={"house": "Spawn2"})
    for house in ("Spawn1", "Spawn2"):
        game.order("destroy", who={"house": house}, frame=200)
    game.step(400)
    assert [record["house"] for record in of_kind(trace, "defeated")] == ["Spawn2"]
