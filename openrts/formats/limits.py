"""These limits are well above real use, and a file that is past one is refused."""

INI_BYTES = 16 * 1024 * 1024
INI_LINES = 400_000
INI_SECTIONS = 50_000
SECTION_LINES = 60_000
HOUSES = 1_000
ROW_FIELDS = 4_096
SCRIPTING_ITEMS = 300_000  # events and actions in one map
MAP_SIDE = 512  # the game's cell grid: a map's width plus its height must fit
PACK_BYTES = 4 * 1024 * 1024
PACK_BLOCKS = 4_096
BASE_MAPS = 8
ARCHIVE_NESTING = 4
ARCHIVES = 512
SEARCH_PATHS = 256
STRINGS = 200_000  # labels of one string table
INCLUDED_FILES = 1_000
INHERITED_ROWS = 1_000_000  # that the sections of one file take from their parents
