"""The binary interface that the installed headers declare, as Clang reads them, and the shaders' public names."""
import json
import re
import subprocess
from pathlib import Path
from typing import Any, Iterator

Facts = Iterator[tuple[str, str]]
Node = dict[str, Any]


def clang(include: Path, *options: str) -> str:
    source = "".join(f"#include <welkin/{path.name}>\n" for path in sorted((include / "welkin").glob("*.h")))
    return subprocess.run(["clang", "-std=c17", f"-I{include}", *options, "-x", "c", "-"], input=source,
                          stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def stated_value(node: Node) -> int | None:
    if node["kind"] == "ConstantExpr":
        return int(node["value"])
    return next((value for inner in node.get("inner", ()) if (value := stated_value(inner)) is not None), None)


def constant(name: str, value: object) -> tuple[str, str]:
    may_rise = "_MOST_" in name or name.endswith("_COUNT")  # if one sizes a struct, the layout shows it
    return f"{'at least' if may_rise else 'constant'} {name}", str(value)


def declarations(include: Path) -> Facts:
    for node in json.loads(clang(include, "-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        if node["kind"] == "EnumDecl":
            value = -1
            for member in (inner for inner in node["inner"] if inner.get("name", "").startswith("WLK_")):
                stated = stated_value(member)
                value = value + 1 if stated is None else stated
                yield constant(member["name"], value)
        elif node["kind"] in ("FunctionDecl", "TypedefDecl") and node["name"].startswith("wlk_"):
            yield f"{'function' if node['kind'] == 'FunctionDecl' else 'type'} {node['name']}", node["type"]["qualType"]


def layouts(include: Path) -> Facts:
    """A struct that starts with its size may grow, and a reserved field may get a name."""
    dump = clang(include, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete")
    for name, body, size, alignment in re.findall(
            r"(?ms)^ +0 \| struct (wlk_\w+)\n(.*?)^ +\| \[sizeof=(\d+),.*?align=(\d+)", dump):
        if int(size) % 8:  # a size that is no multiple of the alignment is refused
            yield f"exactly alignof {name}", alignment
        fields = re.findall(r"(?m)^ +(\d+) \|   (\S.*) (\w+)$", body)
        yield f"{'at least' if fields[0][2] == 'size' else 'exactly'} sizeof {name}", size
        for offset, kind, field in fields:
            if not field.startswith("reserved"):
                yield f"field {name}.{field}", f"{kind} at {offset}"


def macros(include: Path) -> Facts:
    for name, value in re.findall(r"(?m)^#define (WLK_\w+) (.+)$", clang(include, "-E", "-dM")):
        if not name.startswith(("WLK_VERSION_", "WLK_API")):
            yield constant(name, re.sub(r"(?<=\d)[uU]$", "", value))


def shaders(folder: Path, manual: str) -> Facts:
    """Of the functions and structs in the GLSL includes, those that the manual names are public."""
    public = set(re.findall(r"\bwlk_\w+", manual))
    for path in sorted(folder.glob("*.glsl")):
        text = re.sub(r"//.*", "", path.read_text(encoding="utf-8"))
        for result, name, parameters in re.findall(r"(?m)^(\w+) (wlk_\w+)\(([^)]*)\)", text):
            kinds = ", ".join(" ".join(parameter.split()[:-1]) for parameter in parameters.split(","))
            if name in public:
                yield f"shader {path.name} {name}({kinds})", result
        for name, body in re.findall(r"(?m)^struct (wlk_\w+) \{([^}]*)\}", text):
            for kind, fields in re.findall(r"(\w+) ([\w, ]+);", body) if name in public else ():
                yield from ((f"shader {path.name} {name}.{field.strip()}", kind) for field in fields.split(","))
