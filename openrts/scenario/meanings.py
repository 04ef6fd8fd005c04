"""The words in which the tables say what an event waits for, and what an action or a script step brings about.

The analyses know these words and not the entries, so a new row needs no code there. docs/engines.md defines each word.
"""

from enum import StrEnum, auto


class Condition(StrEnum):
    """What an event waits for. A holder is an object that carries the trigger's tag."""

    OTHER = auto()  # also the meaning of a row that declares nothing: it may hold at any time
    NEVER = auto()
    ALWAYS = auto()

    COUNTDOWN = auto()
    MISSION_TIME = auto()
    TIMER_RUNS_OUT = auto()
    VARIABLE_SET = auto()
    VARIABLE_CLEAR = auto()
    VARIABLES_COMPARED = auto()
    TEAM_LEAVES = auto()
    LIGHT_LEVEL = auto()
    BRIDGE_FALLS = auto()
    CRATE_TAKEN = auto()

    ENTRY = auto()
    ENTRY_IN_ZONE = auto()
    ENTRY_ON_ROW = auto()
    ENTRY_ON_COLUMN = auto()

    HOLDER_DESTROYED = auto()
    HOLDER_HIT = auto()
    HOLDER_AT_HALF_HEALTH = auto()
    HOLDER_IN_THE_RED = auto()
    HOLDER_DISCOVERED = auto()
    HOLDER_SELECTED = auto()
    HOLDER_NEAR_WAYPOINT = auto()
    HOLDER_SPOTS_ENEMY = auto()
    HOLDER_TAKES_CRATE = auto()
    HOLDER_PARALYZED = auto()
    HOLDER_GETS_LIMPET = auto()

    HOUSE_SEEN = auto()
    NONE_LEFT = auto()
    LOSSES = auto()
    POWER_SHORT = auto()
    POWER_ENOUGH = auto()
    FACTORIES_GONE = auto()
    TYPE_BUILT = auto()
    TYPE_OWNED = auto()
    TYPE_ABSENT = auto()
    CREDITS_ABOVE = auto()
    CREDITS_BELOW = auto()

    TYPE_IN_GAME = auto()
    TYPE_GONE = auto()


class Among(StrEnum):
    """Which of a house's objects an event counts."""

    SIGNIFICANT = auto()  # the meaning of a row that declares nothing
    ALL = auto()
    ON_MAP = auto()
    FORCES = auto()
    NAVY = auto()
    ARMY = auto()
    KEEP_ALIVE = auto()


class Effect(StrEnum):
    """What an action or a script step brings about. It works on the trigger, team or the like that the entry takes."""

    ANYTHING = auto()  # the meaning of a row that declares nothing
    NONE = auto()
    OTHER = auto()  # it changes the world, but in none of the ways below

    ENABLES_TRIGGER = auto()
    DISABLES_TRIGGER = auto()
    FORCES_TRIGGER = auto()
    DESTROYS_TRIGGER = auto()
    DESTROYS_TAG = auto()
    SETS_VARIABLE = auto()
    CLEARS_VARIABLE = auto()
    CHANGES_VARIABLE = auto()
    STARTS_TIMER = auto()
    ADJUSTS_TIMER = auto()
    STOPS_TIMER = auto()

    WINS = auto()
    LOSES = auto()
    DEFEATS_HOUSE = auto()
    HOLDS_BACK_WIN = auto()

    RECRUITS_TEAM = auto()
    DELIVERS_TEAM = auto()
    DISBANDS_TEAM = auto()
    BECOMES_TEAM = auto()
    SWITCHES_SCRIPT = auto()
    JUMPS = auto()
    SKIPS_LINES = auto()
    BOARDS_TRANSPORT = auto()
    AWAITS_PASSENGERS = auto()

    GIVES_OBJECTS = auto()
    GIVES_CREDITS = auto()
    DEALS_DAMAGE = auto()
    DESTROYS_HOLDERS = auto()
    LOWERS_DEFENCES = auto()
    CHANGES_LIGHT = auto()
    RESIZES_MAP = auto()
    LOCKS_INPUT = auto()
    UNLOCKS_INPUT = auto()


# The groups that several readers ask for.
ENTRIES = (Condition.ENTRY_ON_COLUMN, Condition.ENTRY_ON_ROW, Condition.ENTRY, Condition.ENTRY_IN_ZONE)
CLOCKS = (Condition.COUNTDOWN, Condition.MISSION_TIME)
VARIABLE_TESTS = {Condition.VARIABLE_SET: True, Condition.VARIABLE_CLEAR: False}  # each with the value that it awaits
RAISES_TEAM = (Effect.RECRUITS_TEAM, Effect.DELIVERS_TEAM)
STOPS_TRIGGER = (Effect.DISABLES_TRIGGER, Effect.DESTROYS_TRIGGER)
WRITES_VARIABLE = (Effect.SETS_VARIABLE, Effect.CLEARS_VARIABLE, Effect.CHANGES_VARIABLE)
ENDS_GAME = (Effect.WINS, Effect.LOSES, Effect.DEFEATS_HOUSE)
