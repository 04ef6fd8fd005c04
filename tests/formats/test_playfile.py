import pytest

from openrts import InputError
from openrts.formats.play import Order, Selector
from openrts.formats.playfile import read_play
from tests.builders import write

TEXT = """# Café
map = 'sub\\a.map'
orders = [
  { frame = 3, do = "move", who = { house = "Nod" }, to = "AA" },  # a { in a comment
  { after = "a [ name", do = "set", global = 2 },
]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_notepad_saved_it(tmp_path, encoding):
    play = read_play(write(tmp_path / "a.play.toml", TEXT.replace("\n", "\r\n").encode(encoding)))
    assert play.map == tmp_path / "sub" / "a.map"
    assert play.orders == (
        Order("move", 3, who=Selector(house="Nod"), to=26),
        Order("set", after="a [ name", global_=2),
    )
    assert [order.line for order in play.orders] == [4, 5]


@pytest.mark.parametrize(
    ("text", "line", "complaint"),
    [
        ("", None, "is empty"),
        ("frames = 1\nframes = = 2", 2, "not valid TOML"),
        ("seed = 1\nframe = 3", 2, "did you mean frames"),
        ("frames = -1", 1, "a whole number from 0"),
        ("frames = true", 1, "a whole number"),
        ("version = 2", 1, "needs a later openrts"),
        ('outcome = "victory"', 1, "one of win, lose"),
        ('orders = [\n{ frame = 1, do = "mvoe" }]', 2, "did you mean move"),
        ('orders = [\n\n{ frame = 1, do = "move", who = "Units:0" }]', 3, "needs to"),
        ('orders = [{ do = "set", local = 1 }]', 1, "needs frame or after"),
        ('orders = [{ frame = 1, do = "set", local = 1, global = 1 }]', 1, "not both"),
        ('orders = [{ frame = 1, do = "move", who = {}, to = [1, 2] }]', 1, "an object's name"),
        ('[[orders]]\nframe = 1\ndo = "stop"\nwho = "a"\n[[orders]]\ndo = "stop"', 5, "needs who"),
        ('expect = [{ trigger = "a", fire = 1 }]', 1, "did you mean fires"),
        ("expect = [{ local = 1 }]", 1, "says nothing"),
        ('watch = [{ name = "a", box = [[1, 2]] }]', 1, "a list of 2"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, text, line, complaint):
    with pytest.raises(InputError, match=complaint) as caught:
        read_play(write(tmp_path / "a.play.toml", text))
    assert caught.value.line == line
