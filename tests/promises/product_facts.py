"""What an installed copy does: its settings and names, its commands and flags, and the columns that it prints."""
import csv
import ctypes
import itertools
import json
import re
import subprocess
from pathlib import Path
from typing import Callable

from header_facts import Facts

# Runs in which most columns have something to show.
RUNS = {
    "simulate rain": "simulate --terrain hills --set terrain.resolution=32 --set storms.enabled=false --weather rain "
                     "--set water.level_m=2000 --for 1m --every 1m --columns all",
    "simulate snow": "simulate --weather blizzard --set storms.enabled=false --for 12h --every 12h --skip "
                     "--columns all",
    "forecast": "forecast --weather overcast --for 0h",
    "almanac": "almanac --at 51.48,0 --time 2026-03-25T12:00Z",
}
BY_CHANCE = ("checksum",)  # of one release alone


class SettingInfo(ctypes.Structure):
    _fields_ = [("size", ctypes.c_uint32), ("type", ctypes.c_int),
                *((name, ctypes.c_char_p) for name in ("name", "unit", "default", "choices", "help")),
                ("min", ctypes.c_double), ("max", ctypes.c_double)]


def welkin(program: Path, *words: str, folder: Path | None = None) -> str:
    done = subprocess.run([program, *words], capture_output=True, encoding="utf-8", cwd=folder, check=False)
    if done.returncode:
        raise RuntimeError(f"welkin {' '.join(words)}: {done.stderr}")
    return done.stdout


def settings(core: ctypes.CDLL) -> Facts:
    for index in range(core.wlk_setting_count()):
        info = SettingInfo(ctypes.sizeof(SettingInfo))
        if core.wlk_setting_info_get(index, ctypes.byref(info)):
            raise RuntimeError(f"setting {index} cannot be read")
        name = info.name.decode()
        yield f"setting {name}", f"type {info.type}, unit '{info.unit.decode()}', default {info.default.decode()}"
        if info.choices:
            for number, choice in enumerate(info.choices.decode().split("|")):
                yield f"choice {name}={choice}", str(number)
        elif info.min < info.max:
            yield f"at most least {name}", f"{info.min:.16g}"
            yield f"at least greatest {name}", f"{info.max:.16g}"


def names(core: ctypes.CDLL, io: ctypes.CDLL) -> Facts:
    def listed(kind: str, name_at: Callable[[int], bytes]) -> Facts:
        for name in itertools.takewhile(bool, map(name_at, itertools.count())):
            yield f"{kind} {name.decode()}", "known"

    for function in (core.wlk_preset_name, core.wlk_climate_name, core.wlk_biome_name, core.wlk_record_column_name,
                     io.wlk_scene_key_name, io.wlk_scene_list_name):
        function.restype = ctypes.c_char_p
    yield from listed("preset", lambda index: core.wlk_preset_name(None, index))
    yield from listed("climate", lambda index: core.wlk_climate_name(None, index))
    yield from listed("biome", lambda index: core.wlk_biome_name(None, index))
    yield from listed("record column", core.wlk_record_column_name)
    yield from listed("scene key", io.wlk_scene_key_name)
    yield from listed("scene list", io.wlk_scene_list_name)


def flags(program: Path) -> Facts:
    """Each with the name of its value and its default, and each word that a shell would complete for it."""
    for command in re.findall(r"(?m)^  ([a-z]+)  +[A-Z]", welkin(program, "--help")):
        yield f"command {command}", "known"
        for spellings, value, text in re.findall(r"(?m)^  ((?:-\w, )?--[\w-]+)(?: (\S+))?  +(.*)$",
                                                 welkin(program, command, "--help")):
            default = re.search(r"\(([^()\s]*?)(?:[;,] [^()]*)?\)$", text)  # unless it is given in words
            for flag in spellings.split(", "):
                yield f"flag {command} {flag}", f"takes '{value}', default '{default[1] if default else ''}'"
            if value and command in ("render", "simulate", "erode"):  # the rest have no other options with choices
                words = welkin(program, "--complete", command, flag, "").split()
                yield from ((f"word {flag} {word}", "known") for word in words if flag not in ("--set", "--columns"))


def columns(program: Path) -> Facts:
    """A column's value shows its meaning and its unit. Those that come by default also keep their places."""
    for run, line in RUNS.items():
        row = list(csv.DictReader(welkin(program, *line.split()).splitlines()))[-1]
        for name, value in row.items():
            yield f"about {run} {name}", "any" if name in BY_CHANCE else value
    for command, *options in ("simulate", "--for", "0s"), ("forecast", "--for", "0h"), ("almanac",):
        for place, name in enumerate(welkin(program, command, *options).splitlines()[0].split(",")):
            yield f"column {command} {name}", str(place)


def schedules(program: Path) -> Facts:
    """A seed's weather is the same in every release."""
    for climate in ("temperate", "alpine", "desert", "tropical", "tundra"):
        rows = welkin(program, *"forecast --seed 7 --for 360d --every 15d --columns preset --climate".split(), climate)
        yield f"schedule {climate}", " ".join(rows.split()[1:])


def flattened(name: str, value: object) -> Facts:
    if isinstance(value, (dict, list)):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from flattened(f"{name} {key}", inner)
    else:
        yield name, str(value)


def contents(program: Path, file: Path) -> dict[str, str]:
    """What `welkin inspect` finds in a file."""
    return dict(flattened(f"holds {file.name}", json.loads(welkin(program, "inspect", file.name, folder=file.parent))))
