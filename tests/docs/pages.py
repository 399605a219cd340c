"""Reads the project's Markdown, and runs the program for the checks of it. docs/architecture.md has the conventions."""
import functools
import os
import re
import subprocess
import tempfile
import textwrap
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = (".ci", "app", "bench", "cmake", "docs", "examples", "include", "scenes", "scripts", "shaders", "src",
           "tests", "tools")

FENCED = re.compile(r"^(?:<!-- given:(?P<given>(?:(?!-->).)*)-->\n+)?```(?P<language>\w*)\n(?P<code>.*?)^```$",
                    re.MULTILINE | re.DOTALL)
NO_FILE = re.compile("no such file|cannot open")  # an example may name a file of the reader's own
INDENTED = re.compile(r"(?<=\n\n)(?: {4}.*\n)+")


@dataclass(frozen=True)
class Block:
    page: Path
    line: int
    language: str  # empty for an indented block
    code: str
    given: str  # what a hidden comment before it declares

    @property
    def place(self) -> str:
        return f"{self.page.relative_to(ROOT)}:{self.line}"


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


class Page:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8")
        self.blocks = [Block(path, line_of(self.text, found.start("code")), found["language"], found["code"],
                             textwrap.dedent(found["given"] or "").strip()) for found in FENCED.finditer(self.text)]
        unfenced = FENCED.sub(blank, self.text)
        self.blocks += [Block(path, line_of(unfenced, found.start()), "", textwrap.dedent(found[0]), "")
                        for found in INDENTED.finditer(unfenced)]
        self.prose = INDENTED.sub(blank, unfenced)

    def find(self, pattern: str) -> Iterator[tuple[str, str]]:
        """The place and the first group of each match outside the blocks."""
        for found in re.finditer(pattern, self.prose):
            yield f"{self.path.relative_to(ROOT)}:{line_of(self.prose, found.start())}", found[1]

    def spans(self) -> Iterator[tuple[str, str]]:
        return self.find(r"`([^`]+)`")


@functools.cache
def files() -> list[Path]:
    inner = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")]
    return sorted(path for path in [*ROOT.iterdir(), *inner] if path.is_file())


@functools.cache
def pages() -> list[Page]:
    return [Page(path) for path in files() if path.suffix == ".md"]


def blocks(*languages: str) -> list[Block]:
    return [block for page in pages() for block in page.blocks if block.language in languages]


class Check(unittest.TestCase):
    """Runs in a folder of its own, in which `scenes` is the project's."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "scenes").symlink_to(ROOT / "scenes")

    def tool(self, variable: str, *words: str) -> subprocess.CompletedProcess[str]:
        """Runs the program whose path CMake has put in this variable."""
        return subprocess.run([os.environ[variable], *words], cwd=self.folder, capture_output=True, check=False,
                              stdin=subprocess.DEVNULL, encoding="utf-8", errors="replace", timeout=120)

    def assert_no(self, faults: list[str], among: int) -> None:
        self.assertGreater(among, 0, "nothing was found to check")
        if faults:
            self.fail("\n" + "\n".join(faults))
