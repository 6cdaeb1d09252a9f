#!/usr/bin/env python3
"""Times Tilesaga beside inkjs, Z3, Tiled, tmxrasterizer and libtcod on generated inputs.

    python3 benches/peers/compare.py [conversations] [entries] [maps] [pictures] [sight]

It builds the release executables first. A peer that is not installed is left out:
`npm install -g inkjs`, `pip install z3-solver tcod`, and Tiled from the system's packages.
Each figure is the best of a few runs. Linux only, for the peak memory.
"""

from __future__ import annotations

import argparse
import itertools
import operator
import os
import plistlib
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from pathlib import Path
from typing import NamedTuple

try:
    import z3
except ImportError:
    z3 = None
try:
    from tcod.cffi import lib as libtcod
except ImportError:
    libtcod = None

ROOT = Path(__file__).resolve().parents[2]
RELEASE = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release"
TILESAGA, TIMINGS = RELEASE / "tilesaga", RELEASE / "examples" / "timings"
RUNS = 3


# Measuring


class Cost(NamedTuple):
    seconds: float
    mebibytes: float | None = None

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s" + (f", {self.mebibytes:.0f} MiB" if self.mebibytes else "")


# A child's peak memory starts from its parent's, so the parent must be small.
STOPWATCH = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def cost(*command: str | Path, statuses: tuple[int, ...] = (0,), runs: int = RUNS) -> Cost | None:
    """What a command takes, or None if its program is not installed."""
    if not shutil.which(command[0]):
        return None
    costs = []
    for _ in range(runs):
        done = subprocess.run([sys.executable, "-c", STOPWATCH, *command], capture_output=True,
                              text=True, env={**os.environ, "QT_QPA_PLATFORM": "offscreen"})
        status, seconds, kibibytes = done.stdout.split()
        if int(status) not in statuses:
            sys.exit(f"{command[0]} ended with status {status}: {done.stderr}")
        costs.append(Cost(float(seconds), int(kibibytes) / 1024))
    return min(costs)


def report(case: str, ours: Cost, peer: str, theirs: Cost | None) -> None:
    beside = f"{theirs}  ({theirs.seconds / ours.seconds:.1f}x)" if theirs else "not installed"
    print(f"{case:44} {ours!s:18} {peer} {beside}", flush=True)


def write(folder: Path, files: dict[str, object]) -> str:
    """Writes a project, and gives its size in words."""
    size = 0
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content if isinstance(content, bytes) else plistlib.dumps(content, sort_keys=False)
        size += (folder / name).write_bytes(data)
    return f"{size / 1e6:.1f} MB"


def flag(name: str, operation: str, value: object) -> dict:
    return {"type": "flag", "params": {"flagName": name, "operation": operation, "flagValue": value}}


def group(kind: str, members: list[dict]) -> dict:
    return {"type": kind, "params": {"conditions": members}}


# One long conversation

NODES = 10_000
LINKS = {
    "chain": lambda node, rng: [node + 1],
    "branching": lambda node, rng: [node + 1, node + rng.randint(2, 20)],
    "hubs": lambda node, rng: range(node + 1, node + 101) if node % 100 == 0 else [node // 100 * 100],
    "loops": lambda node, rng: [node + 1, rng.randrange(NODES), rng.randrange(NODES)],
}


def long_conversation(shape: str) -> tuple[dict[str, object], str]:
    """The same lines, links, conditions and events as a project and as an ink script."""
    rng, names = random.Random(1), [f"flag{number}" for number in range(50)]
    nodes, ink = {}, [f"VAR {name} = false" for name in names] + ["-> n0"]
    for node in range(NODES):
        text, raised = f"Line {node}, in which the ferryman talks of the weather.", rng.choice(names)
        event = {"type": "setFlag", "flagName": raised, "flagValue": True}
        nodes[str(node)] = {"text": text, "triggers": [{"events": [event]}], "responses": {}}
        ink += [f"=== n{node} ===", text, f"~ {raised} = true"]
        for key, target in enumerate(LINKS[shape](node, rng), 1):
            ends, guard = target >= NODES, rng.choice(names) if key % 2 == 0 else None
            nodes[str(node)]["responses"][str(key)] = {
                "text": f"Answer {key}.",
                "ifSelected": {"nextDialog": "_END_" if ends else str(target)},
                **({"conditions": [flag(guard, "equals", True)]} if guard else {}),
            }
            condition = f"{{{guard}}} " if guard else ""
            ink.append(f"+ {condition}[Answer {key}.] -> {'END' if ends else f'n{target}'}")
    files = {
        "flags.plist": {name: {"type": "bool", "initial": False} for name in names},
        "dialogs/long.plist": {"entityName": "ferryman", "entryPoints": ["0"], "dialog": nodes},
    }
    return files, "\n".join(ink) + "\n"


def conversations(scratch: Path) -> None:
    for shape in LINKS:
        folder, (files, ink) = scratch / shape, long_conversation(shape)
        size = write(folder, {**files, "long.ink": ink.encode()})
        inkjs = cost("inkjs-compiler", "-o", folder / "long.json", folder / "long.ink", runs=1)
        report(f"check 10,000 nodes, {shape} ({size})", cost(TILESAGA, "check", folder), "inkjs", inkjs)
        word, condition = map(float, subprocess.check_output([TIMINGS, "recheck", folder]).split())
        print(f"  again after a new word {word * 1000:.2f} ms, after a new condition {condition * 1000:.0f} ms")


# Entry points

RANGE = 5_000_000
NUMBERS, TRUTHS = [f"n{i}" for i in range(30)], [f"b{i}" for i in range(40)]
COMPARE = {"equals": operator.eq, "notEquals": operator.ne, "lessThan": operator.lt,
           "atMost": operator.le, "greaterThan": operator.gt, "atLeast": operator.ge}


def nested(rng: random.Random, depth: int) -> dict:
    if depth:
        members = [nested(rng, depth - 1) for _ in range(rng.randint(2, 3))]
        return group(rng.choice(["any", "all", "not"]), members)
    if rng.random() < 0.5:
        return flag(rng.choice(TRUTHS), "equals", rng.random() < 0.5)
    return flag(rng.choice(NUMBERS), rng.choice(list(COMPARE)), rng.randint(-RANGE, RANGE))


def overlapping(rng: random.Random) -> list[list[dict]]:
    return [[nested(rng, 4), nested(rng, 3)] for _ in range(24)]


def ladder(rng: random.Random) -> list[list[dict]]:
    """Each entry point shuts out the earlier ones by repeating their conditions."""
    own = [[nested(rng, 1), nested(rng, 1), nested(rng, 0)] for _ in range(24)]
    return [own[i] + [group("not", earlier) for earlier in own[:i]] for i in range(24)]


def banded(rng: random.Random) -> list[list[dict]]:
    """Each entry point has a band of either of two numbers, which only a solver sees to be exclusive."""
    def band(name: str, index: int) -> list[dict]:
        return [flag(name, "atLeast", index * 1000), flag(name, "lessThan", (index + 1) * 1000)]

    def side(truth: bool, name: str, index: int) -> dict:
        return group("all", [flag("b0", "equals", truth), *band(name, index), nested(rng, 3)])

    return [[group("any", [side(True, "n0", i), side(False, "n1", i)]), nested(rng, 3)] for i in range(24)]


def z3_solving(guard_sets: list[list[list[dict]]]) -> Cost | None:
    """The time in Z3's solver alone: is each entry point possible, each pair, and none at all?"""
    if not z3:
        return None

    def formula(condition: dict):
        kind, params = condition["type"], condition["params"]
        if kind == "flag":
            variable = (z3.Bool if params["flagName"] in TRUTHS else z3.Int)(params["flagName"])
            return COMPARE[params["operation"]](variable, params["flagValue"])
        members = [formula(member) for member in params["conditions"]]
        return {"any": z3.Or, "all": z3.And, "not": lambda m: z3.Not(z3.And(m))}[kind](members)

    seconds = 0.0
    for guards in guard_sets:
        solver, opens = z3.Solver(), [z3.Bool(f"open{i}") for i in range(len(guards))]
        solver.add([z3.And(-RANGE <= number, number <= RANGE) for number in map(z3.Int, NUMBERS)])
        solver.add([is_open == formula(group("all", guard)) for is_open, guard in zip(opens, guards)])
        questions = [*zip(opens), *itertools.combinations(opens, 2), tuple(map(z3.Not, opens))]
        for question in questions:
            assumptions = (z3.Ast * len(question))(*(each.as_ast() for each in question))
            start = time.perf_counter()
            z3.Z3_solver_check_assumptions(solver.ctx.ref(), solver.solver, len(question), assumptions)
            seconds += time.perf_counter() - start
    return Cost(seconds)


def entries(scratch: Path) -> None:
    flags = {name: {"type": "bool"} for name in TRUTHS}
    flags |= {name: {"type": "int", "min": -RANGE, "max": RANGE} for name in NUMBERS}
    for shape in overlapping, ladder, banded:
        rng, folder = random.Random(1), scratch / shape.__name__
        guard_sets, files = [shape(rng) for _ in range(20)], {"flags.plist": flags}
        for number, guards in enumerate(guard_sets):
            nodes = {str(i): {"text": "Well?", "conditions": guard} for i, guard in enumerate(guards)}
            files[f"dialogs/npc{number}.plist"] = {"entryPoints": list(nodes), "dialog": nodes}
        case = f"check 20x24 entries, {shape.__name__} ({write(folder, files)})"
        report(case, cost(TILESAGA, "check", folder, statuses=(0, 1)), "Z3", z3_solving(guard_sets))


# Maps

SHEET, TILE = 16, 16


def sheet_png() -> bytes:
    """Tiles of a few colours each, with clear pixels in the lower half of the sheet."""
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    def pixel(x: int, y: int) -> bytes:
        shade = rng.randrange(4)
        return bytes([x // TILE * 15, y // TILE * 15, shade * 60, 0 if y >= side // 2 and shade else 255])

    rng, side = random.Random(1), SHEET * TILE
    rows = b"".join(b"\0" + b"".join(pixel(x, y) for x in range(side)) for y in range(side))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def write_map(folder: Path, side: int, longest_run: int) -> str:
    """One map of three full layers, as a project and as `world.tmx`."""
    rng, layers, tmx = random.Random(1), [], ""
    spelled = [f"{chr(ord('a') + tile % SHEET)}{tile // SHEET}" for tile in range(SHEET**2)]
    for layer in range(3):
        rows, csv = {}, []
        for y in range(side):
            tiles = rng.randbytes(side)
            if longest_run > 1:
                runs = (bytes([tile]) * rng.randint(1, longest_run) for tile in tiles[:side // 8])
                tiles = b"".join(runs)[:side]
                rows[str(y)] = "".join(f"{spelled[tile]}*{len(list(run))}" for tile, run in itertools.groupby(tiles))
            else:
                rows[str(y)] = "".join([spelled[tile] for tile in tiles])
            csv.append(",".join([str(tile + 1) for tile in tiles]))
        layers.append({"name": f"layer{layer}", "rows": rows})
        data = ",\n".join(csv)
        tmx += f'<layer name="layer{layer}" width="{side}" height="{side}"><data encoding="csv">{data}</data></layer>'
    cell, size = f'tilewidth="{TILE}" tileheight="{TILE}"', {"tileWidth": TILE, "tileHeight": TILE}
    written = write(folder, {
        "project.plist": {"format": 1},
        "images/sheet.png": sheet_png(),
        "tilesets/sheet.plist": {"image": "sheet.png", **size},
        "maps/world.plist": {"width": side, "height": side, **size, "tilesets": ["sheet"], "layers": layers},
    })
    (folder / "world.tmx").write_text(
        f'<map version="1.8" orientation="orthogonal" width="{side}" height="{side}" {cell}>'
        f'<tileset firstgid="1" name="sheet" {cell}><image source="images/sheet.png"/></tileset>{tmx}</map>')
    return written


RUN_LENGTHS = {"random": 1, "runs": 60}


def maps(scratch: Path) -> None:
    for shape, longest_run in RUN_LENGTHS.items():
        folder = scratch / f"map-{shape}"
        case = f"open and save 2048x2048, {shape} ({write_map(folder, 2048, longest_run)})"
        tiled = cost("tiled", "--export-map", folder / "world.tmx", folder / "saved.tmx")
        report(case, cost(TIMINGS, "resave", folder), "Tiled", tiled)


def pictures(scratch: Path) -> None:
    for shape, longest_run in RUN_LENGTHS.items():
        folder = scratch / f"picture-{shape}"
        write_map(folder, 256, longest_run)
        ours, theirs = folder / "ours.png", folder / "theirs.png"
        report(f"export 4096x4096 pixels, {shape}", cost(TILESAGA, "export", "map", folder, "world", ours),
               "tmxrasterizer", cost("tmxrasterizer", folder / "world.tmx", theirs, runs=1))
        sizes = [f"{file.name} {file.stat().st_size / 1e6:.1f} MB" for file in (ours, theirs) if file.exists()]
        print(" ", ", ".join(sizes))


# Field of view

WALLS = {
    "open": lambda x, y, rng: False,
    "trees": lambda x, y, rng: rng.random() < 0.05,
    "rubble": lambda x, y, rng: rng.random() < 0.2,
    "rooms": lambda x, y, rng: (x % 12 == 0 or y % 12 == 0) and rng.random() < 0.85,
}


def libtcod_view(rows: list[str], radius: int) -> tuple[float, float]:
    """The seconds for one view by libtcod's symmetric algorithm and by its quickest, less Python's call.

    libtcod clears its whole map for each view, so each eye gets a map no larger than its view.
    """
    windows = []
    for y, row in enumerate(rows):
        for x in (x for x, letter in enumerate(row) if letter == "@"):
            window = libtcod.TCOD_map_new(2 * radius + 1, 2 * radius + 1)
            for down, across in itertools.product(range(2 * radius + 1), repeat=2):
                is_clear = rows[y - radius + down][x - radius + across] != "#"
                libtcod.TCOD_map_set_properties(window, across, down, is_clear, True)
            windows.append(window)

    def seconds(maps: list, middle: int, algorithm: int) -> float:
        start = time.perf_counter()
        for each in maps:
            libtcod.TCOD_map_compute_fov(each, middle, middle, radius, True, algorithm)
        return (time.perf_counter() - start) / len(maps)

    single = [libtcod.TCOD_map_new(1, 1)] * len(windows)
    call = min(seconds(single, 0, libtcod.FOV_SHADOW) for _ in range(50))
    algorithms = libtcod.FOV_SYMMETRIC_SHADOWCAST, libtcod.FOV_BASIC, libtcod.FOV_SHADOW, libtcod.FOV_RESTRICTIVE
    best = [min(seconds(windows, radius, algorithm) for _ in range(50)) - call for algorithm in algorithms]
    return best[0], min(best)


def sight(scratch: Path) -> None:
    for shape, is_wall in WALLS.items():
        rng, path = random.Random(1), scratch / f"{shape}.txt"

        def letter(x: int, y: int) -> str:
            is_eye = 20 < min(x, y) and max(x, y) < 235 and rng.random() < 0.01
            return "#" if is_wall(x, y, rng) else "@" if is_eye else "."

        rows = ["".join(letter(x, y) for x in range(256)) for y in range(256)]
        path.write_text("\n".join(rows))
        for radius in 8, 20:
            bench = ["cargo", "bench", "--quiet", "--bench", "turns", "--", "sight", path, str(radius)]
            ours = float(subprocess.check_output(bench, cwd=ROOT))
            theirs = zip(("symmetric", "quickest"), libtcod_view(rows, radius)) if libtcod else ()
            figures = [f"{name} {seconds * 1e6:.2f} µs ({seconds / ours:.1f}x)" for name, seconds in theirs]
            beside = ", ".join(figures) or "not installed"
            print(f"{f'field of view, radius {radius}, {shape}':44} {f'{ours * 1e6:.2f} µs':18} libtcod {beside}", flush=True)


def main() -> None:
    cases = {case.__name__: case for case in (conversations, entries, maps, pictures, sight)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(cases))
    parser.add_argument("--keep", type=Path, help="leave the inputs in this folder")
    parser.add_argument("--no-build", action="store_true", help="use the executables as they are")
    options = parser.parse_args()
    if unknown := set(options.cases) - set(cases):
        parser.error(f"there is no case called {', '.join(unknown)}")
    if not options.no_build:
        subprocess.run(["cargo", "build", "--release", "--bin", "tilesaga", "--example", "timings"],
                       cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.cases or cases:
            cases[name](options.keep or Path(scratch))


if __name__ == "__main__":
    main()
