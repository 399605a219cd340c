"""Usage: main.py BUILD [gpu] [fidelity] [cpu]. It needs only the built programs, so it can run on another machine."""
import sys
from pathlib import Path

import cpu
import fidelity
import gpu

PARTS = {"gpu": gpu.tables, "fidelity": fidelity.tables, "cpu": cpu.tables}


def main(words: list[str]) -> int:
    if not words or any(part not in PARTS for part in words[1:]):
        print(__doc__, file=sys.stderr)
        return 2
    for part in words[1:] or PARTS:
        print(PARTS[part](Path(words[0]).resolve()), flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
