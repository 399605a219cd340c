"""The figures of the processor. A figure that misses its target is bold.

Landlab is timed if LANDLAB_PYTHON names a Python that has it, as after:
micromamba create -p build/landlab -c conda-forge landlab; export LANDLAB_PYTHON=$PWD/build/landlab/bin/python
"""
import os
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from common import json_from, marked, table

MEAN_FRAME_MS, WORST_FRAME_MS = 1, 2
OVER_SCALAR, OVER_ONE_CORE, OVER_LANDLAB = 4, 1.7, 10
TRIAL_RUNS = 3

FRAMES = {
    "`rain` on `hills`": "rain hills",
    "`thunderstorm` on `hills`": "thunderstorm hills",
    "`heavy_rain` on `mountains`": "heavy_rain mountains",
    "`blizzard` on `mountains`": "blizzard mountains",
    "`heavy_rain` begins on dry `hills`, and every grid is made": "heavy_rain hills dry",
}

# Each prints its own tables.
OTHERS = ("core", "storms", "snow", "terrain", "trails", "voxels", "shelter", "paths", "own_clouds", "scaling",
          "records", "files")


@dataclass(frozen=True)
class Speeds:
    """In million cell-steps a second."""

    scalar: float
    vectors: float
    two_threads: float


def frames(build: Path) -> str:
    rows = []
    for name, options in FRAMES.items():
        ms = json_from(build / "bench/bench_frame", options)
        rows.append([name, marked(f"{ms['mean']:.2f}", ms["mean"] <= MEAN_FRAME_MS), f"{ms['median']:.2f}",
                     f"{ms['p99']:.2f}", marked(f"{ms['worst']:.2f}", ms["worst"] <= WORST_FRAME_MS)])
    return table(["A frame on one core, in ms", f"Mean (target {MEAN_FRAME_MS})", "Median", "99th percentile",
                  f"Worst (target {WORST_FRAME_MS})"], rows)


def trials(build: Path) -> dict[str, Speeds]:
    """Of the stencils: the best of a few runs. Variants come slowest first, so a kernel's last is the widest."""
    best: dict[tuple[str, str, int], float] = defaultdict(float)
    widest = {}
    for threads in (1, 2) * TRIAL_RUNS:
        for row in json_from(build / "welkin", f"bench --cpu --json --threads {threads}")["kernels"]:
            key = row["name"], row["variant"], threads
            best[key] = max(best[key], row["million_cell_steps_s"])
            if row["stencil"]:
                widest[row["name"]] = row["variant"]
    return {name: Speeds(best[name, "scalar", 1], best[name, variant, 1], best[name, variant, 2])
            for name, variant in widest.items()}


def gains(speeds: Speeds | None, is_stencil: bool) -> list[str]:
    if speeds is None:
        return ["", ""]
    over_scalar, over_one = speeds.vectors / speeds.scalar, speeds.two_threads / speeds.vectors
    return [marked(f"{over_scalar:.1f}", over_scalar >= OVER_SCALAR or not is_stencil),
            marked(f"{over_one:.2f}", over_one >= OVER_ONE_CORE or not is_stencil)]


def traffic(kernel: dict[str, Any], machine: dict[str, Any]) -> list[str]:
    gb_s = 1e-3 * kernel["vectors"] * kernel["bytes"]
    is_cached = kernel["cached"] or gb_s > machine["memory_gb_s"]  # as is what the kernel before has just written
    return [f"{kernel['vectors']:,.0f}", f"{kernel['bytes']:.0f}", f"{gb_s / machine['memory_gb_s']:.0%}",
            f"{gb_s / machine['cache_gb_s']:.0%}" if is_cached else ""]


def kernels(build: Path) -> str:
    tried = trials(build)
    machine = json_from(build / "bench/bench_kernels")
    at_work = {kernel["name"]: kernel for kernel in reversed(machine["kernels"])}  # its first scene counts
    rows = []
    for name in sorted(tried.keys() | at_work.keys()):
        kernel = at_work.get(name)
        is_stencil = kernel["stencil"] if kernel else True
        speeds = Speeds(kernel["scalar"], kernel["vectors"], kernel["two_threads"]) if kernel else None
        rows.append([f"`{name}`" + ("" if is_stencil else ", no stencil"), *gains(tried.get(name), True),
                     *gains(speeds, is_stencil), *(traffic(kernel, machine) if kernel else [""] * 4)])
    return table([f"Kernel, as `{machine['variant']}`", f"In its trial: × scalar (target {OVER_SCALAR})",
                  f"× on two cores (target {OVER_ONE_CORE})", "In a world: × scalar", "× on two cores",
                  "Million cells a second", "Bytes a cell", f"Of memory's {machine['memory_gb_s']:.0f} GB/s",
                  f"Of the cache's {machine['cache_gb_s']:.0f} GB/s"], rows)


def flow(build: Path) -> str:
    flood = json_from(build / "bench/bench_water")
    speeds: dict[str, float] = flood["million_cell_steps_s"]
    heads = [f"Flow on {flood['side']}² wet cells, on one core", "Million cell-steps a second"]
    rows = [[f"Welkin, as `{variant}`", f"{speed:.0f}"] for variant, speed in speeds.items()]
    if python := os.environ.get("LANDLAB_PYTHON"):
        peer = json_from(Path(python),
                         f"bench/figures/overland_flow.py {flood['side']} {flood['cell_m']} {flood['depth_m']}")
        heads.append(f"× Landlab (target {OVER_LANDLAB})")
        for row, speed in zip(rows, speeds.values()):
            gain = speed / peer["million_cell_steps_s"]
            row.append(marked(f"{gain:.1f}", gain >= OVER_LANDLAB or row is not rows[-1]))
        rows.append([f"Landlab {peer['version']}, OverlandFlow", f"{peer['million_cell_steps_s']:.1f}", "1"])
    else:
        print("LANDLAB_PYTHON is not set, so Landlab is left out", file=sys.stderr)
    return table(heads, rows)


def own_tables(program: Path) -> str:
    print(program.name, file=sys.stderr, flush=True)
    done = subprocess.run([program], cwd=program.parent, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return f"From `{program.name}`:\n{done.stdout}"


def tables(build: Path) -> str:
    return "\n".join([frames(build), kernels(build), flow(build),
                      *(own_tables(build / f"bench/bench_{name}") for name in OTHERS)])
