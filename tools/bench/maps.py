"""Flat maps of the largest size, filled to order."""

import random
from collections.abc import Mapping, Sequence
from pathlib import Path

# The most that any one of 1,233 real maps has of each.
TRIGGERS, CELL_TAGS, OBJECTS = 377, 887, 2_557

_CELLS = [(x, y) for x in range(130, 380) for y in range(130, 380)]
_EVENTS = ("1,1,0,0", "2,13,0,5,36,0,{}", "1,48,0,0", "1,13,0,{}", "1,16,0,{}")


def crowd_map(path: Path, units: int) -> Path:
    """Unarmed vehicles of one house, and nothing else."""
    cells = random.Random(0).sample(_CELLS, units)
    return _write(path, Units=[f"{key}=GDI,CART,256,{x},{y},0,Guard" for key, (x, y) in enumerate(cells)])


def battle_map(path: Path, armies: Mapping[str, Sequence[str]], size: int) -> Path:
    """Two armies of that size, twenty cells apart, hunt each other. Each is given as two soldiers and two vehicles."""
    rng, soldiers, vehicles = random.Random(0), [], []
    for (house, types), left in zip(armies.items(), (225, 265), strict=True):
        cells = rng.sample([(x, y) for x in range(left, left + 20) for y in range(240, 270)], size)
        for number, (x, y) in enumerate(cells):
            if (kind := number % len(types)) < len(types) // 2:
                soldiers.append(f"{len(soldiers)}={house},{types[kind]},256,{x},{y},2,Hunt,0")
            else:
                vehicles.append(f"{len(vehicles)}={house},{types[kind]},256,{x},{y},0,Hunt")
    return _write(path, Infantry=soldiers, Units=vehicles)


def large_map(path: Path, scale: int) -> Path:
    """Two armies that meet in the middle. Triggers, in chains of five, enable each other and set or clear variables."""
    rng, count = random.Random(0), TRIGGERS * scale
    numbers = range(count)
    return _write(
        path,
        VariableNames=[f"{n}=Local {n},0" for n in range(50)],
        Triggers=[f"TR{n}=GDI,{f'TR{n - 1}' if n % 5 else '<none>'},T,{n % 2},1,1,1,0" for n in numbers],
        Events=[f"TR{n}={rng.choice(_EVENTS).format(rng.randrange(50))}" for n in numbers],
        Actions=[
            f"TR{n}=2,53,2,TR{(n + 1) % count},0,0,0,0,A,{rng.choice((56, 57))},0,{rng.randrange(50)},0,0,0,0,A"
            for n in numbers
        ],
        Tags=[f"TG{n}={n % 2},T,TR{n}" for n in numbers],
        CellTags=[f"{x + 1000 * y}=TG{rng.choice(numbers)}" for x, y in rng.sample(_CELLS, CELL_TAGS * scale)],
        Units=[
            f"{key}={'Nod' if x > 255 else 'GDI'},BGGY,256,{x},{y},0,Guard,TG{key % count},0,-1,0,-1,1,1"
            for key, (x, y) in enumerate(rng.sample(_CELLS, OBJECTS * scale))
        ],
    )


def _write(path: Path, **sections: list[str]) -> Path:
    frame = {"Basic": ["NewINIFormat=4", "Player=GDI"], "Map": ["Size=0,0,255,255"], "Houses": ["0=GDI", "1=Nod"]}
    path.write_text("".join(f"{line}\n" for name, rows in (frame | sections).items() for line in (f"[{name}]", *rows)))
    return path
