"""The row codec says how a game reads the fields that follow the parameter code of an event or action."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from openrts.formats.ini import IniFile
from openrts.scenario.specs import Category, Spec


class RowCodec(NamedTuple):
    """The comments of ini_specs/ts/game.ini explain the fields."""

    number_codes: tuple[int, ...]
    event_name_codes: tuple[int, ...]
    number_last_codes: tuple[int, ...]
    only_by_name: tuple[str, ...]
    named_in_events: tuple[str, ...]
    name_codes: Mapping[str, tuple[int, ...]]
    extra_event_fields: Mapping[int, int]

    @classmethod
    def read(cls, profile: IniFile) -> Self:
        codes, names = profile.section("Codes"), profile.section("NameCodes")
        return cls(
            number_codes=codes.get_ints("Numbers"),
            event_name_codes=codes.get_ints("EventNames"),
            number_last_codes=codes.get_ints("NumberLast"),
            only_by_name=codes.get_list("OnlyByName"),
            named_in_events=codes.get_list("NamedInEvents"),
            name_codes={row.key: names.get_ints(row.key) for row in names},
            extra_event_fields={int(row.key): int(row.value) for row in profile.section("ExtraEventFields")},
        )

    def holds_name(self, category: Category, code: int) -> bool:
        """Tell whether the game reads the first field under this code as a name, and so not as a number."""
        return code in self.event_name_codes if category == "event" else code not in self.number_codes

    def code_for(self, spec: Spec) -> int:
        """Return the code under which the game reads all of an entry's parameters."""
        written = [parameter for parameter in spec.parameters if parameter.field]
        first = next((each.kind for each in written if each.field == "1"), "")
        if spec.category == "event":
            if more := max((int(each.field) - 1 for each in written), default=0):
                return max(code for code, extra in self.extra_event_fields.items() if extra == more)
            return (self.event_name_codes if first == "team" else self.number_codes)[0]
        codes = self.name_codes[first] if first in self.only_by_name else self.number_codes
        ends_in_number = any(each.field == "6" and each.kind != "waypoint" for each in written)
        return next((code for code in codes if (code in self.number_last_codes) == ends_in_number), codes[0])
