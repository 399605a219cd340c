"""The scenes that come with the project."""
import unittest

from pages import ROOT, Check

SCENES = sorted((ROOT / "scenes").glob("*.yaml"))


class Scenes(Check):
    def test_each_begins_with_what_it_shows(self) -> None:
        self.assert_no([f"scenes/{path.name} does not begin with a comment" for path in SCENES
                        if not path.read_text(encoding="utf-8").startswith("# ")], len(SCENES))

    def test_each_makes_a_world(self) -> None:
        results = [(path, self.tool("WELKIN", "simulate", str(path), "--for", "0s", "--skip", "--threads", "1", "--set",
                                    "terrain.resolution=32")) for path in SCENES]
        self.assert_no([f"scenes/{path.name}: {result.stderr}" for path, result in results if result.returncode],
                       len(results))


if __name__ == "__main__":
    unittest.main()
