"""A release's facts: a name and a value to a line. The name's first words say how a later value may differ."""
import ctypes
import math
from pathlib import Path

import header_facts
import product_facts

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
RELEASES = HERE / "releases"
BETWEEN = " := "


def library(prefix: Path, name: str) -> Path:
    return next(prefix.rglob(f"lib{name}.so"))


def gather(prefix: Path) -> dict[str, str]:
    """Of the copy that is installed there."""
    include, program = prefix / "include", prefix / "bin/welkin"
    core, io = (ctypes.CDLL(str(library(prefix, name))) for name in ("welkin", "welkin-io"))
    manual = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    return dict([*header_facts.declarations(include), *header_facts.layouts(include), *header_facts.macros(include),
                 *header_facts.shaders(next(prefix.rglob("welkin.glsl")).parent, manual), *product_facts.settings(core),
                 *product_facts.names(core, io), *product_facts.flags(program), *product_facts.columns(program),
                 *product_facts.schedules(program)])


def write(path: Path, facts: dict[str, str]) -> None:
    path.write_text("".join(f"{name}{BETWEEN}{value}".rstrip() + "\n" for name, value in facts.items()), "utf-8")


def read(path: Path) -> dict[str, str]:
    lines = (line.partition(BETWEEN.rstrip()) for line in path.read_text("utf-8").splitlines())
    return {name: value[1:] for name, _, value in lines}


def holds(name: str, kept: str, now: str) -> bool:
    try:
        before, after = float(kept), float(now)
    except ValueError:
        return kept == now
    if name.startswith("at least "):
        return after >= before
    if name.startswith("at most "):
        return after <= before
    # A better model may move a figure a little, and another unit moves it far.
    return kept == now or math.isclose(before, after, rel_tol=0.1 if name.startswith("about ") else 0)


def breaches(kept: dict[str, str], now: dict[str, str]) -> list[str]:
    return [f"{name} was {value}, and is {now.get(name, 'gone')}" for name, value in kept.items()
            if name not in now or not holds(name, value, now[name])]
