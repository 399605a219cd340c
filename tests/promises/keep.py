"""Records a release. Usage: keep.py PREFIX FOLDER, where the release is installed and where its record goes."""
import datetime
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import facts
import product_facts


def gather_scenes(folder: Path, program: Path) -> None:
    """The project's scenes, the manual's, and one with the keys that neither has. Beside them, what each holds."""
    shutil.copytree(facts.ROOT / "scenes", folder, ignore=shutil.ignore_patterns("*.md"))
    shutil.copy(facts.HERE / "rare_keys.yaml", folder)
    (folder / "rare_keys.raw").write_bytes(bytes(range(0, 256, 32)))
    days = (datetime.datetime(2001, 1, 1) + datetime.timedelta(hours=6 * row) for row in range(4 * 365))
    rows = (f"{day},{20 - 3 * abs(day.month - 7) + day.hour % 18 // 3},{int(day.day % 5 == 0)}\n" for day in days)
    (folder / "rare_keys.csv").write_text("time,temperature_c,precipitation_mm_h\n" + "".join(rows))
    for page in sorted((facts.ROOT / "docs").glob("*.md")):
        for number, block in enumerate(re.findall(r"(?ms)^```yaml\n(.*?)^```", page.read_text(encoding="utf-8"))):
            block = re.sub(r"(?m)^.*\.raw\b.*\n", "", block)  # a cloud's file is opened with its scene
            (folder / f"manual_{page.stem}_{number}.yml").write_text(block, encoding="utf-8")
    held = {}
    for scene in sorted(folder.glob("*.y*ml")):
        held.update(product_facts.contents(program, scene))
    facts.write(folder / "contents.txt", held)


def main(prefix: Path, release: Path) -> None:
    facts.write(release / "interface.txt", facts.gather(prefix))
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(facts.ROOT / "examples", Path(scratch, "examples"), ignore=shutil.ignore_patterns("*.md"))
        gather_scenes(Path(scratch, "scenes"), prefix / "bin/welkin")
        # In an archive, no renaming or formatting of the tree can reach them.
        subprocess.run(["tar", "--sort=name", "--mtime=@0", "--owner=0", "--group=0", "--numeric-owner", "-cJf",
                        release / "sources.tar.xz", "-C", scratch, "examples", "scenes"], check=True)


if __name__ == "__main__":
    main(*(Path(word).resolve() for word in sys.argv[1:]))
