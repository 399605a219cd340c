"""The pages' C, GLSL and YAML."""
import re
import unittest
from pathlib import Path

from pages import NO_FILE, ROOT, Block, Check, blocks

HERE = Path(__file__).resolve().parent
DEFINES_A_FUNCTION = re.compile(r"^(?!for |if |while |switch )\w[^=\n]*\) \{$", re.MULTILINE)
DIRECTIVE = re.compile(r"^#.*$", re.MULTILINE)

# A fragment may declare what it does not go on to use, and a description may leave fields to their defaults.
C_OPTIONS = ("-std=c17", "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-Wno-unused",
             "-Wno-missing-field-initializers", *(f"-I{ROOT / name}" for name in ("include", "src", "tests")))
GLSL_HEAD = "#version 450\n#extension GL_GOOGLE_include_directive : require\n"


def framed(block: Block, common: str, opening: str) -> str:
    """Statements go in a function, and directives before it. Messages then name the page's own lines."""
    line = f'#line {block.line} "{block.page}"'
    if DEFINES_A_FUNCTION.search(block.code):
        return "\n".join([common, block.given, line, block.code])
    return "\n".join([*DIRECTIVE.findall(block.code), common, block.given, opening + " {", line,
                      DIRECTIVE.sub("", block.code), "}\n"])


class Code(Check):
    def test_c_compiles(self) -> None:
        names = []
        for block in blocks("c"):
            names.append(f"{block.page.stem}_{block.line}.c")
            source = framed(block, f'#include "{HERE}/given.h"', "void fragment(void)")
            whole = "int main(" in block.code
            (self.folder / names[-1]).write_text(block.code if whole else source, encoding="utf-8")
        result = self.tool("CC", *C_OPTIONS, *names)
        self.assert_no([result.stderr] if result.returncode else [], len(names))

    def test_glsl_compiles(self) -> None:
        faults = []
        for block in blocks("glsl"):
            source = block.code
            if not source.startswith("#version"):
                source = GLSL_HEAD + framed(block, (HERE / "given.glsl").read_text(encoding="utf-8"), "void main()")
            elif "void main(" not in source:
                source += "void main() {}\n"
            name = "block.comp" if "local_size_x" in source else "block.frag"
            (self.folder / name).write_text(source, encoding="utf-8")
            result = self.tool("GLSLANG", "--target-env", "vulkan1.1", "--auto-map-bindings", "--auto-map-locations",
                               f"-I{ROOT}/shaders", f"-I{ROOT}/src", name)
            faults += [f"{block.place}: {result.stdout}"] if result.returncode else []
        self.assert_no(faults, len(blocks("glsl")))

    def test_yaml_makes_a_world(self) -> None:
        faults = []
        for block in blocks("yaml"):
            (self.folder / "block.yaml").write_text(f"{block.code}{block.given}\n", encoding="utf-8")
            result = self.tool("WELKIN", "simulate", "block.yaml", "--for", "0s", "--skip", "--set",
                               "terrain.resolution=32")
            if result.returncode and not NO_FILE.search(result.stderr):
                faults.append(f"{block.place}: {result.stderr}")
        self.assert_no(faults, len(blocks("yaml")))

    def test_the_readmes_program_is_the_first_example_and_prints_what_follows_it(self) -> None:
        fenced = [block for block in blocks("c", "text") if block.page == ROOT / "README.md"]
        self.assertEqual(fenced[0].code, (ROOT / "examples/basics/first.c").read_text(encoding="utf-8"))
        self.assertEqual(fenced[1].code, self.tool("FIRST_EXAMPLE").stdout)

    def test_no_c_escapes_by_being_indented(self) -> None:
        faults = [f"{block.place}: fence this with its language" for block in blocks("")
                  if re.search(r"\bwlk_\w+\(.*;", block.code)]
        self.assert_no(faults, len(blocks("")))


if __name__ == "__main__":
    unittest.main()
