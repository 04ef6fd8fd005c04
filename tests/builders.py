"""Small maps for tests."""

from openrts.scenario import load_scenario

HOUSES = "[Houses]\n0=GDI\n1=Nod\n"


def map_text(text="", size=(20, 20), houses=HOUSES):
    """A mission with `text` first, so that line 1 of it is line 1 of the file."""
    return f"{text}\n[Basic]\nName=Test\nPlayer=GDI\n[Map]\nSize=0,0,{size[0]},{size[1]}\n{houses}"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def write_map(folder, text="", name="test.map", **shape):
    return write(folder / name, map_text(text, **shape))


def load_text(folder, text="", size=(20, 20), **options):
    return load_scenario(write_map(folder, text, size=size), **options)
