"""How near a moving frame is to the reference, in each scene of the gallery."""
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import ROOT, json_from, marked, table

FLOORS_DB = {"high": 35, "medium": 31}
WALKING_BELOW_M = 20
AT_ONCE = 6


def gallery() -> dict[str, str]:
    page = (ROOT / "docs/gallery.md").read_text(encoding="utf-8")
    return {name: options for options, name in re.findall(r"^\| `(scenes/.*)` \| .*\(gallery/(.*)\.jpg\)", page, re.M)}


def speed_ms(options: str) -> float:
    scene = (ROOT / options.split()[0]).read_text(encoding="utf-8")
    height = re.search(r"eye:? \[?[^,]*,([^,]*),", f"{options} {scene}")
    return 60 if height and float(height[1]) >= WALKING_BELOW_M else 1.4


def tables(build: Path) -> str:
    def row(name: str, options: str) -> list[str]:
        asked = f"bench {options} --speed {speed_ms(options)} --set precipitation.amount=0 --fidelity --json"
        found = {level: json_from(build / "welkin", f"{asked} --quality {level}")["psnr_db"] for level in FLOORS_DB}
        return [name, *(marked(f"{db:.1f}", db >= FLOORS_DB[level]) for level, db in found.items())]

    scenes = gallery()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return table(["Picture", *(f"`{level}`, dB" for level in FLOORS_DB)], pool.map(row, scenes, scenes.values()))
