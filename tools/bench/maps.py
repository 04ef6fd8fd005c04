"""Flat maps of the largest size, filled to order."""

import random
from pathlib import Path

from tools.bench.campaigns import Campaign

# The most that any one of 1,233 real maps has of each.
TRIGGERS, CELL_TAGS, OBJECTS = 377, 887, 2_557

_ARMIES = {  # by family of games: two soldiers and two vehicles for each house
    "ts": {"GDI": ("E1", "E2", "SMECH", "MMCH"), "Nod": ("E1", "E3", "BGGY", "TTNK")},
    "ra": {"Americans": ("E1", "E1", "FV", "MTNK"), "Russians": ("E2", "SHK", "HTK", "HTNK")},
}
_CELLS = [(x, y) for x in range(130, 380) for y in range(130, 380)]
_EVENTS = ("1,1,0,0", "2,13,0,5,36,0,{}", "1,48,0,0", "1,13,0,{}", "1,16,0,{}")


def crowd_map(path: Path, units: int) -> Path:
    """Unarmed vehicles of one house, and nothing else."""
    cells = random.Random(0).sample(_CELLS, units)
    return _write(path, Units=[f"{key}=GDI,CART,256,{x},{y},0,Guard" for key, (x, y) in enumerate(cells)])


def battle_map(path: Path, campaign: Campaign, size: int) -> Path:
    """Two armies of that size, twenty cells apart, hunt each other. Each is half soldiers and half vehicles."""
    rng, soldiers, vehicles = random.Random(0), [], []
    armies = _ARMIES[campaign.family]
    for (house, types), left in zip(armies.items(), (225, 265), strict=True):
        cells = rng.sample([(x, y) for x in range(left, left + 20) for y in range(240, 270)], size)
        for number, (x, y) in enumerate(cells):
            if (kind := number % len(types)) < len(types) // 2:
                soldiers.append(f"{len(soldiers)}={house},{types[kind]},256,{x},{y},2,Hunt,0")
            else:
                vehicles.append(f"{len(vehicles)}={house},{types[kind]},256,{x},{y},0,Hunt")
    return _write(path, tuple(armies), Infantry=soldiers, Units=vehicles)


def plotted_map(path: Path, scale: int) -> Path:
    """A mission in which every trigger bears on the win. Each waits for a loss or an entry, and enables two more."""
    rng, count = random.Random(0), TRIGGERS * scale
    numbers, cells = range(count), iter(rng.sample(_CELLS, count + 1))
    entered, destroyed = numbers[::2], numbers[1::2]

    def actions(n: int) -> str:
        later = [f"53,2,TR{each},0,0,0,0,A" for each in (n + 1, rng.randrange(n, count)) if each < count]
        steps = [*later, f"56,0,{n % 50},0,0,0,0,A"] if n + 1 < count else ["1,0,0,0,0,0,0,A"]
        return f"TR{n}={len(steps)},{','.join(steps)}"

    return _write(
        path,
        VariableNames=[f"{n}=Local {n},0" for n in range(50)],
        Triggers=[f"TR{n}=GDI,<none>,T{n},{int(n % 10 > 1)},1,1,1,0" for n in numbers],
        Events=[f"TR{n}=1,{48 if n % 2 else 1},0,0" for n in numbers],
        Actions=list(map(actions, numbers)),
        Tags=[f"TG{n}=0,T{n},TR{n}" for n in numbers],
        CellTags=[f"{x + 1000 * y}=TG{n}" for n, (x, y) in zip(entered, cells, strict=False)],
        Infantry=[f"{n}=Nod,E1,256,{x},{y},2,Guard,0,TG{n}" for n, (x, y) in zip(destroyed, cells, strict=False)],
        Units=["0=GDI,BGGY,256,{},{},0,Guard".format(*next(cells))],
    )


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


def _write(path: Path, houses: tuple[str, ...] = ("GDI", "Nod"), **sections: list[str]) -> Path:
    frame = {
        "Basic": ["NewINIFormat=4", f"Player={houses[0]}"],
        "Map": ["Size=0,0,255,255"],
        "Houses": [f"{number}={house}" for number, house in enumerate(houses)],
    }
    path.write_text("".join(f"{line}\n" for name, rows in (frame | sections).items() for line in (f"[{name}]", *rows)))
    return path
