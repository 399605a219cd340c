"""Holds the copy that is installed in WELKIN_PREFIX to the record of every release."""
import functools
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import facts
import product_facts

PREFIX = Path(os.environ["WELKIN_PREFIX"])
PROGRAM = PREFIX / "bin/welkin"
RELEASES = sorted(facts.RELEASES.iterdir())


@functools.cache
def today() -> dict[str, str]:
    return facts.gather(PREFIX)


class Promises(unittest.TestCase):
    maxDiff = None

    def unpack(self, release: Path) -> Path:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        shutil.unpack_archive(release / "sources.tar.xz", folder.name)
        return Path(folder.name)

    def succeed(self, *command: str | Path, folder: Path | None = None) -> str:
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout


class Interface(Promises):
    def test_nothing_is_gone_or_changed(self) -> None:
        self.assertTrue(RELEASES)
        self.assertLessEqual({"function", "field", "constant", "shader", "setting", "flag", "word", "column", "about"},
                             {name.split()[0] for name in facts.read(RELEASES[0] / "interface.txt")})
        for release in RELEASES:
            self.assertEqual(facts.breaches(facts.read(release / "interface.txt"), today()), [], release.name)

    def test_the_shared_libraries_export_every_public_function_and_only_their_own_names(self) -> None:
        libraries = [facts.library(PREFIX, name) for name in ("welkin", "welkin-render", "welkin-io")]
        exported = set(re.findall(r"(?m)^\w+ \w (\S+)$", self.succeed("nm", "-D", "--defined-only", *libraries)))
        self.assertEqual({name for name in exported if not name.startswith("wlk_")}, set())
        self.assertEqual({name.split()[1] for name in today() if name.startswith("function ")} - exported, set())

    def test_growth_is_no_breach_and_a_change_is_one(self) -> None:
        kept = {"at least sizeof wlk_air": "56", "at most least seed": "0", "about forecast humidity": "0.5",
                "constant WLK_OK": "0", "field wlk_air.size": "uint32_t at 0"}
        allowed = ["60", "-1", "0.52", "0", "uint32_t at 0"]
        changed = ["52", "1", "50", "1", "uint32_t at 4"]
        self.assertEqual(facts.breaches(kept, {**dict(zip(kept, allowed)), "command new": "known"}), [])
        self.assertEqual(len(facts.breaches(kept, dict(zip(kept, changed)))), len(kept))
        self.assertEqual(len(facts.breaches(kept, {})), len(kept))


class Scenes(Promises):
    def test_each_holds_what_it_did_and_makes_a_world(self) -> None:
        for release in RELEASES:
            folder = self.unpack(release) / "scenes"
            shutil.copy(release / "busy.wlk", folder)
            held = {}
            for scene in folder.glob("*.y*ml"):
                held.update(product_facts.contents(PROGRAM, scene))
            self.assertEqual(facts.breaches(facts.read(folder / "contents.txt"), held), [])
            for scene in folder.glob("*.yaml"):  # the manual's name files of the reader's own
                self.succeed(PROGRAM, "simulate", scene, *"--for 0s --skip --set terrain.resolution=16".split())

    def test_they_have_every_key_and_list(self) -> None:
        for release in RELEASES:
            text = "".join(path.read_text("utf-8") for path in self.unpack(release).glob("scenes/*.y*ml"))
            names = [name.split()[2] for name in facts.read(release / "interface.txt") if name.startswith("scene ")]
            self.assertGreater(len(names), 15)
            self.assertEqual([name for name in names if not re.search(
                r"(?s)\b" + name.replace(".", r"(\.|:.{0,200}\b)") + ":", text)], [])


class Examples(Promises):
    def test_each_builds_and_those_without_a_gpu_run(self) -> None:
        for release in RELEASES:
            folder = self.unpack(release)
            for project in folder.glob("examples/*/CMakeLists.txt"):
                build = folder / project.parent.name
                self.succeed("cmake", "-S", project.parent, "-B", build, f"-DCMAKE_PREFIX_PATH={PREFIX}",
                             "-DCMAKE_C_FLAGS=-Werror=implicit-function-declaration -Werror=incompatible-pointer-types")
                self.succeed("cmake", "--build", build)
            sources = list(folder.glob("examples/basics/*.c"))
            self.assertTrue(sources)
            for source in sources:
                words = [folder / "scenes/valley_day.yaml"] if source.stem == "scene" else []
                self.assertTrue(self.succeed(folder / "basics" / source.stem, *words, folder=folder))


if __name__ == "__main__":
    unittest.main()
