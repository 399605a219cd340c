"""What the pages point to: links, files, tests, settings and the API."""
import re
import unittest
from pathlib import Path

from pages import FOLDERS, ROOT, Check, Page, files, pages

LINK = r"\]\(([^)\s]+)\)"
SOURCES = (".c", ".cpp", ".h", ".glsl", ".comp", ".vert", ".frag", ".py", ".cmake", ".yaml")
FOR_CONTRIBUTORS = ("architecture.md", "gpu.md", "kernels.md", "saves.md")  # which may name what is private
GUIDES = ("architecture", "building", "cheat-sheet", "gallery", "integration", "limits", "performance", "program",
          "promises", "sequences", "settings", "viewer")  # and every other page is that of a system


def text_under(*folders: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for folder in folders for path in (ROOT / folder).rglob("*")
                     if path.suffix in SOURCES or path.name == "CMakeLists.txt")


def names_in(text: str) -> set[str]:
    return set(re.findall(r"\b(?:wlk|WLK)_\w+", text))


def anchors(page: Page) -> set[str]:
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for _, title in page.find(r"(?m)^#+ (.*)")}


def targets(page: Page) -> set[Path]:
    return {(page.path.parent / link.partition("#")[0]).resolve() for _, link in page.find(LINK)}


def spans_like(pattern: str) -> list[tuple[str, str]]:
    return [(place, span) for page in pages() for place, span in page.spans() if re.fullmatch(pattern, span)]


class References(Check):
    def test_links_resolve(self) -> None:
        known = {page.path: anchors(page) for page in pages()}
        links = [(page, *found) for page in pages() for found in page.find(LINK) if "://" not in found[1]]
        faults = []
        for page, place, link in links:
            name, _, anchor = link.partition("#")
            target = (page.path.parent / name).resolve() if name else page.path
            if not target.exists() or (anchor and anchor not in known.get(target, ())):
                faults.append(f"{place}: nothing is at {link}")
        self.assert_no(faults, len(links))

    def test_each_index_is_complete(self) -> None:
        examples = [*(ROOT / "examples").glob("*/main.c"), *(ROOT / "examples/basics").glob("*.c")]
        indices = {"README.md": [*(ROOT / "docs").glob("*.md")], "examples/README.md": examples,
                   "scenes/README.md": [*(ROOT / "scenes").glob("*.yaml")]}
        faults = [f"{index} has no link to {path.relative_to(ROOT)}" for index, paths in indices.items()
                  for path in sorted(set(paths) - targets(Page(ROOT / index)))]
        self.assert_no(faults, min(map(len, indices.values())))

    def test_each_systems_page_has_its_checks_and_its_limits(self) -> None:
        systems = [page for page in pages() if page.path.parent == ROOT / "docs" and page.path.stem not in GUIDES]
        self.assert_no([f"docs/{page.path.name} has no heading of {kind}" for page in systems
                        for kind in ("Checks|Validation", "Limits") if not any(page.find(rf"(?m)^#+ ({kind})"))],
                       len(systems))

    def test_files_exist(self) -> None:
        paths = "".join(f"{path}\n{path.parent}\n" for path in files())
        spans = spans_like(rf"(?:{'|'.join(FOLDERS)})/[\w./-]+|[\w/]+(?:{'|'.join(map(re.escape, SOURCES))})")
        self.assert_no([f"{place}: there is no {span}" for place, span in spans
                        if f"/{span.rstrip('/')}\n" not in paths], len(spans))

    def test_tests_and_benchmarks_exist(self) -> None:
        known = {path.stem for path in files()} | {f"bench_{path.stem}" for path in (ROOT / "bench").iterdir()}
        known |= {f"gpu_{path.stem.removeprefix('test_')}" for path in (ROOT / "tests").rglob("*.c")}
        known |= set(re.findall(r"\b(?:gpu|test)_\w+", text_under("src/gpu", "tests")))
        spans = spans_like(r"(?:test|bench|gpu)_[a-z_]+(?<!_mb)")
        self.assert_no([f"{place}: there is no {span}" for place, span in spans if span not in known], len(spans))

    def test_settings_exist(self) -> None:
        known = {span for _, span in Page(ROOT / "docs/settings.md").find(r"(?m)^\| `([\w.]+)`")}
        sections = "|".join({name.split(".")[0] for name in known})
        known |= set(re.findall(r'"(\w+\.\w+)"', text_under("src/io/scene")))
        names = [(place, re.split("[=:]", span)[0]) for place, span in spans_like(rf"(?:{sections})\.\w+(?:[=:].*)?")]
        self.assert_no([f"{place}: there is no setting {name}" for place, name in names
                        if name not in known and not name.endswith((*SOURCES, ".md"))], len(names))

    def test_names_of_the_api_exist(self) -> None:
        public = names_in(text_under("include", "shaders"))
        private = public | names_in(text_under("src"))
        found = [(page, *name) for page in pages() for name in page.find(r"\b((?:wlk|WLK)_\w*[^\W_])\b")]
        self.assert_no([f"{place}: there is no {name}" for page, place, name in found
                        if name not in (private if page.path.name in FOR_CONTRIBUTORS else public)], len(found))

    def test_the_cheat_sheet_has_every_public_function(self) -> None:
        functions = set(re.findall(r"(?m)^WLK_API [^(;]*\b(wlk_\w+)\(", text_under("include")))
        missing = functions - names_in(Page(ROOT / "docs/cheat-sheet.md").text)
        self.assert_no([f"docs/cheat-sheet.md lacks {name}" for name in sorted(missing)], len(functions))


if __name__ == "__main__":
    unittest.main()
