"""Which of the tables' events, actions and steps do the same kind of thing, by their family."""

from openrts.scenario import Kind

# Events

NAMES_A_MOVER = ("crosses_column", "crosses_row", "entered_by", "zone_entry")
ONLY_TIME_TELLS = ("elapsed_time", "random_delay", "scenario_time", "any_event")
# For each event that awaits a variable, the action that makes it false again.
UNDONE_BY = {
    "local_set": "clear_local",
    "local_clear": "set_local",
    "global_set": "clear_global",
    "global_clear": "set_global",
}
# For each event that waits for a house to have nothing left, what it counts.
COUNTS_SURVIVORS = {
    "all_units_destroyed": (Kind.UNIT, Kind.INFANTRY),
    "all_buildings_destroyed": (Kind.STRUCTURE,),
    "all_destroyed": (Kind.STRUCTURE, Kind.UNIT, Kind.INFANTRY),
}

# Actions and steps

REINFORCES = ("reinforce", "reinforce_at")
RAISES_TEAM = ("create_team", *REINFORCES)
HANDS_OVER = ("change_house", "all_change_house", "create_building")
STOPS_TRIGGER = ("disable_trigger", "destroy_trigger")
ASSIGNS_VARIABLE = tuple(UNDONE_BY.values())
COMPUTES_VARIABLE = ("modify_variable", "randomize_variable")
# The outcome for the house that each names, or for the player if it names none.
ENDINGS = {"win": "win", "announce_win": "win", "force_end": "win", "lose": "lose", "announce_lose": "lose"}
