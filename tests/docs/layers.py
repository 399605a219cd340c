"""Includes point one way, as docs/architecture.md says."""
import re
import unittest

from pages import ROOT, Check

SOURCES = {".c", ".h", ".cpp", ".glsl", ".comp", ".vert", ".frag"}
CHAIN = ["base", "astro", "weather", "ground", "world"]
MAY_INCLUDE: dict[str, list[str]] = {f"src/{part}": CHAIN[:i + 1] for i, part in enumerate(CHAIN)} | {
    "src/gpu": ["base", "gpu"], "src/render": [*CHAIN, "gpu", "render"], "src/io": ["io"],
    "app": [], "examples": [], "include": [], "shaders": []}


class Layers(Check):
    def test_includes_point_one_way(self) -> None:
        found = [(path, name, allowed) for folder, allowed in MAY_INCLUDE.items()
                 for path in (ROOT / folder).rglob("*.*") if path.suffix in SOURCES
                 for name in re.findall(r'^#include "([^"]*)"', path.read_text(encoding="utf-8"), re.MULTILINE)
                 if (ROOT / "src" / name).exists() and not (ROOT / folder / name).exists()]
        self.assert_no([f"{path.relative_to(ROOT)} includes {name}" for path, name, allowed in found
                        if name.split("/")[0] not in allowed], len(found))


if __name__ == "__main__":
    unittest.main()
