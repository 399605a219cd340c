"""The GPU's times, beside their targets and beside what the device allows."""
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from common import json_from, marked, table

FAIR = "scenes/noon.yaml --shader-inputs"
STORMS = "scenes/into_the_storm.yaml --shader-inputs"
STREET = "scenes/village.yaml --speed 1.4"
LAKE = "scenes/lake.yaml --eye 0,40,600 --look 350,-25 --speed 1.4"
RAINY_LAKE = "scenes/lake.yaml --weather rain --spin-up 20m --speed 1.4"
WHEELS = "scenes/prints_wheels.yaml --speed 1.4"
POND = "scenes/pond.yaml --speed 0"
THUNDERSTORM = "--weather thunderstorm"
GRID = "--weather clear --size 256x144 --set terrain.resolution="
FLOOD = f"{GRID}1024 --terrain hills --flood"
SNOWFALL = f"{GRID}512 --terrain mountains --snowfall"
SANDSTORM = f"{GRID}512 --terrain dunes --sandstorm"
FULL_SIZE = "--size 3840x2160"
CLOUDS = ("clouds", "sky probe")
WHOLE = ("total_without_land",)


class Work(NamedTuple):
    name: str
    options: str
    parts: tuple[str, ...]  # groups, passes, or keys of the report
    target_ms: float = 0


TARGETS = [
    Work("Atmosphere", FAIR, ("atmosphere",), 0.06),
    Work("Clouds, shadows and sky probe at `medium`", f"{FAIR} --quality medium", CLOUDS, 0.18),
    Work("At `high`", FAIR, CLOUDS, 0.35),
    Work("With two storms", STORMS, CLOUDS, 0.5),
    Work("Inside one", f"{STORMS} --eye 0,4800,-10000", CLOUDS, 0.5),
    Work("At `ultra`", f"{FAIR} --quality ultra", CLOUDS, 1.5),
    Work("Fog and shafts", "scenes/valley_fog.yaml", ("fog",), 0.08),
    Work("The same under storms, with their rain", THUNDERSTORM, ("fog",), 0.08),
    Work("Wind, 64 × 16 × 64", LAKE, ("wind",), 0.05),
    Work("150,000 particles and 256 blockers at 3840 × 2160",
         f"{STREET} --weather heavy_rain {FULL_SIZE} --count 60", ("precipitation",), 0.10),
    Work("A wet street with 16 lamps", STREET, ("surfaces",), 0.06),
    Work("Snowy ground", WHEELS, ("surfaces",), 0.06),
    Work("Flow and erosion, a step at 1024²", FLOOD, ("water_step_ms",), 0.05),
    Work("Water shading", LAKE, ("water",), 0.12),
    Work("Snow and wetness, a step at 512²", SNOWFALL, ("snow_step_ms",), 0.03),
    Work("Sand, a step at 512²", SANDSTORM, ("sand_step_ms",), 0.05),
    Work("Trails of 16 wheels: keeping their map", WHEELS, ("trail pages",), 0.03),
    Work("With their relief in the picture", WHEELS, ("trails",), 0.03),
    Work("Waves, 3 × 512²", POND, ("waves",), 0.07),
    Work("A whole frame of rain over a lake", RAINY_LAKE, WHOLE, 0.90),
]

OTHERS = [
    Work("Anti-aliasing and the tone map", FAIR, ("camera",)),
    Work("The host's depth in metres, and the veil", FAIR, ("view",)),
    Work("Clouds of a field of storms", THUNDERSTORM, CLOUDS),
    Work("The ground's shading, under a fair sky", FAIR, ("ground shading",)),
    Work("The same where a cliff fills the frame", "scenes/cliff.yaml --speed 1.4", ("ground shading", "rock shading")),
    Work("The ground's mesh, rasterised, in that view", "scenes/cliff.yaml --speed 1.4", ("ground mesh",)),
    Work("The glow of lamps in rain", STREET, ("fog lamps",)),
    Work("A rainbow", "scenes/rainbow.yaml", ("sights",)),
    Work("Stars, the Milky Way and the aurora", "scenes/aurora.yaml", ("night sky",)),
]

FRAMES = {"Fair weather": FAIR, "Rain over a lake": RAINY_LAKE, "A field of storms": THUNDERSTORM}
MOST_UNEVEN = 1.5
MOST_FOR_FULL_SIZE = 3.5

# The least that a pass must read and write, in MB: each texel of its pictures, and each cell of its fields, once.
HOT_PASSES = [
    (f"{FAIR} --quality medium", "cloud trace, cirrus and caches", 20),
    (f"{FAIR} --quality medium", "cloud march and light", 10),
    (FAIR, "cloud resolve and composite", 67),
    (FAIR, "air layers", 17),
    (FAIR, "distance", 17),
    (FAIR, "veil of cloud", 37),
    (FAIR, "anti-alias and develop", 108),
    ("scenes/valley_fog.yaml", "fog volume", 4.2),
    (STREET, "surface coat", 75),
    (STREET, "place particles", 4.8),
    (LAKE, "water shading", 58),
    (LAKE, "water picture", 22),
    (POND, "waves step", 44),
    (POND, "waves map", 18),
    (FLOOD, "water flow", 16 * 104),
    (FLOOD, "water erosion", 92),
    (FLOOD, "water trade", 61),
    (SNOWFALL, "mantle column", 31),
]

Bench = Callable[[str], Any]


def counted_ms(times: Any) -> float:
    """Work that is spread over frames is in the mean, where the median would miss it."""
    return float(times if isinstance(times, float) else max(times["median_ms"], times["mean_ms"]))


def part_of(report: Any, name: str) -> Any:
    return report.get(name) or next((row for row in report["groups"] + report["passes"] if row["name"] == name), None)


def work_ms(bench: Bench, work: Work) -> float:
    parts = [part_of(bench(work.options), name) for name in work.parts]
    if not parts[0]:
        raise LookupError(f"`welkin bench {work.options}` ran no {work.parts[0]}")
    return sum(counted_ms(part) for part in parts if part)


def target_row(bench: Bench, work: Work) -> list[str]:
    ms = work_ms(bench, work)
    return [work.name, f"{work.target_ms:g}", marked(f"{ms:.3f}", ms <= work.target_ms)]


def frame_row(bench: Bench, name: str, options: str) -> list[str]:
    report = bench(options)
    times = report[WHOLE[0]]
    uneven = times["p99_ms"] / times["median_ms"]
    larger = bench(f"{options} {FULL_SIZE} --count 100")[WHOLE[0]]["median_ms"] / times["median_ms"]
    return [name, f"{times['median_ms']:.2f}", marked(f"{uneven:.2f}", uneven <= MOST_UNEVEN),
            marked(f"{larger:.2f}", larger <= MOST_FOR_FULL_SIZE), f"{report['total']['median_ms']:.2f}",
            f"{report['cpu_recording']['median_ms']:.2f}", f"{report['gpu_memory_mb']:.0f}"]


def share_row(report: Any, device: Any, name: str, least_mb: float) -> list[str]:
    times = part_of(report, name)
    ms = counted_ms(times)
    floor_ms = device["pass_ms"] + max(times["commands"] - 1, 0) * device["dispatch_ms"]
    return [f"`{name}`", f"{ms:.3f}", f"{times['commands']:.0f}", f"{least_mb:g}",
            f"{least_mb / ms / device['memory_gb_s']:.0%}", f"{floor_ms / ms:.0%}"]


def tables(build: Path) -> str:
    @cache
    def bench(options: str) -> Any:
        count = "" if "--count" in options else "--count 300"
        return json_from(build / "welkin", f"bench --json --sim gpu {options} {count}")

    device = json_from(build / "bench/bench_device")
    return "\n".join([
        table(["Device", "Memory, GB/s", "Cache, GB/s", "An empty pass, ms", "Each further dispatch, ms"],
              [[bench(FAIR)["device"], *(f"{device[key]:g}" for key in
                                         ("memory_gb_s", "cache_gb_s", "pass_ms", "dispatch_ms"))]]),
        table(["Work", "Target, ms", "Measured, ms"], (target_row(bench, work) for work in TARGETS)),
        table(["Frame", "ms", "99th percentile, ×", "3840 × 2160, ×", "With the land, ms", "Recording, ms", "MB"],
              (frame_row(bench, *frame) for frame in FRAMES.items())),
        table(["Work", "ms"], ([work.name, f"{work_ms(bench, work):.3f}"] for work in OTHERS)),
        table(["Pass", "ms", "Commands", "Least MB", "Of the bandwidth", "Of the dispatch floor"],
              (share_row(bench(options), device, name, least_mb) for options, name, least_mb in HOT_PASSES)),
    ])
