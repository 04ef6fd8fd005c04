import pytest

from openrts.analysis import families
from openrts.scenario.specs import CATEGORIES, all_specs


@pytest.mark.parametrize("group", [name for name in vars(families) if name.isupper()])
def test_a_group_names_only_families_of_the_tables(group):
    known = {spec.family for category in CATEGORIES for spec in all_specs(category)}
    assert set(getattr(families, group)) <= known


def test_all_that_writes_a_variable_is_in_a_group():
    specs = (*all_specs("action"), *all_specs("step"))
    writers = {spec.family for spec in specs if spec.writes & {"local", "global"}}
    assert writers == {*families.ASSIGNS_VARIABLE, *families.COMPUTES_VARIABLE}
