#!/usr/bin/env python3
"""Times the Python package against the library, its peers and a regular expression.

It needs a release build of the package, and the peers: pip install . ptx-parser==0.1.3 pyptx==0.1.1
"""

from __future__ import annotations

import argparse
import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from timing import ROOT, duration, print_table, size

import ptxkit

LARGE = "large-module/libcusparse.so.24.sm_121.ptx"
PEERS = {"ptx-parser": ("ptx_parser", "parse_ptx"), "pyptx": ("pyptx.parser", "parse")}
# The peers would take minutes on larger files.
LARGEST_FOR_PEERS = 300_000
# It starts at a literal, which `re` finds far faster than it does `^`.
OPCODE = re.compile(r"\n\s*(?:@!?[%\w]+\s+)?([a-z]\w*)")


def fastest(*tasks: Callable[[], object], rounds: int = 15) -> list[float]:
    """The best time of each task. They take turns, and freeing a result does not count."""
    best = [float("inf")] * len(tasks)
    for _ in range(rounds):
        for index, task in enumerate(tasks):
            start = time.perf_counter()
            result = task()
            best[index] = min(best[index], time.perf_counter() - start)
            del result
    return best


def against_rust(path: Path) -> None:
    command = ["cargo", "run", "--quiet", "--release", "--", str(path)]
    rust = json.loads(subprocess.check_output(command, cwd=ROOT / "benches"))
    text, rows = path.read_text(), []
    for call in (ptxkit.parse, ptxkit.check):
        [python], native = fastest(partial(call, text)), rust[call.__name__]
        rows.append([call.__name__, duration(python), duration(native), f"{python / native:.2f}×"])
    print_table([size(len(text)), "Python", "Rust", "ratio"], rows)


def against_regex(path: Path) -> None:
    text = path.read_text()
    module = ptxkit.parse(text)
    tasks: dict[str, Callable[[], list[str]]] = {
        "`re.finditer`": lambda: [found[1] for found in OPCODE.finditer(text)],
        "`module.instructions`": lambda: [it.name for it in module.instructions],
        "the same, with `parse`": lambda: [it.name for it in ptxkit.parse(text).instructions],
    }
    times = fastest(*tasks.values(), rounds=5)
    rows = (
        [name, f"{len(task()):,}", duration(seconds), f"{times[0] / seconds:.1f}×"]
        for (name, task), seconds in zip(tasks.items(), times, strict=True)
    )
    print_table(["every instruction's name", "found", "time", "speed"], rows)


def against_peer(name: str, texts: list[str]) -> list[str]:
    package, function = PEERS[name]
    parse = getattr(import_module(package), function)
    read_bytes, ours, theirs = 0, [], []
    for text in texts:
        try:
            theirs += fastest(partial(parse, text), rounds=3)
        except Exception:  # Each peer refuses in its own way.
            continue
        ours += fastest(partial(ptxkit.parse, text))
        read_bytes += len(text)
    ratios = [slow / fast for slow, fast in zip(theirs, ours, strict=True)]
    speeds = [f"{read_bytes / sum(times) / 1e6:,.1f}" for times in (theirs, ours)]
    summary = [sum(theirs) / sum(ours), statistics.median(ratios), min(ratios)]
    return [name, f"{len(ours)} of {len(texts)}", *speeds, *(f"{it:,.0f}×" for it in summary)]


def import_seconds() -> float:
    code = "import time; t = time.perf_counter(); import ptxkit; print(time.perf_counter() - t)"
    return statistics.median(
        float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(21)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of the generated corpus")
    corpus = parser.parse_args().corpus.resolve()

    against_rust(corpus / LARGE)
    against_regex(corpus / LARGE)
    paths = [it for it in sorted(corpus.glob("*/*.ptx")) if it.stat().st_size <= LARGEST_FOR_PEERS]
    texts = [path.read_text() for path in paths]
    header = ["peer", "files it reads", "its MB/s", "our MB/s", "in all", "median", "least"]
    print_table(header, (against_peer(name, texts) for name in PEERS))
    print(f"`import ptxkit` takes {duration(import_seconds())}.")


if __name__ == "__main__":
    main()
