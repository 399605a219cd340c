"""Runs the built programs, and lays out tables."""
import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def json_from(program: Path, options: str = "") -> Any:
    print(program.name, options, file=sys.stderr, flush=True)
    return json.loads(subprocess.run([program, *options.split()], cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (heads, *rows)]
    return "\n".join([lines[0], "|---" * len(heads) + "|", *lines[1:], ""])


def marked(figure: str, holds: bool) -> str:
    return figure if holds else f"**{figure}**"
