#!/usr/bin/env python3
"""Prints the tables of docs/performance.md, and redraws its chart. CUDA_HOME names a CUDA toolkit."""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import shapes
from chart import bar_chart
from timing import PTXKIT, ROOT, Command, best, duration, on_one_thread, print_table, size

# Paths in the corpus. Never profile on any but the last, so that they show what other inputs get.
INPUTS = {
    "cuTENSOR": "cutensor-cu13-2.9.0/libcutensor.so.36.sm_100.ptx",
    "cuDSS": "nvidia-cudss-cu13-1.0.0.35/libcudss.so.58.sm_100.ptx",
    "nvCOMP": "nvidia-libnvcomp-cu13-6.0.0.12/libnvcomp.so.12.sm_120.ptx",
    "debug": "nvcc/concurrency.sm_100a.debug.ptx",
    "median": "cutensor-cu13-2.9.0/libcutensor.so.53.sm_100.ptx",
    "public": "patrick-toulme+pyptx/fa_ws_pingpong_sm90a.ptx",
    "Triton": "triton/matmul_scaled.sm_120.ptx",
    "tuned": "large-module/libcusparse.so.24.sm_121.ptx",
}
CHARTED = "cuTENSOR"
PEERS = ["ptxlint", "ptx-ir", "ptx-syntax"]


def library(inputs: Mapping[str, Path], slow_peers: bool) -> dict[str, float]:
    """Prints the library's table, and returns the parsers' speeds on the charted module."""
    cargo = [
        "cargo",
        "run",
        "--quiet",
        "--release",
        *(["--features", "slow-peers"] if slow_peers else []),
    ]

    def measure(*arguments: str | Path, **variables: str) -> Any:
        command: Command = [*cargo, "--", *arguments]
        output = subprocess.check_output(command, cwd=ROOT / "benches", env=os.environ | variables)
        return json.loads(output)

    def on_fresh_pages(path: Path, task: str, *options: str) -> Any:
        """Alone, and with a fixed threshold, so that glibc keeps no large buffer for the next run."""
        return measure(path, task, *options, MALLOC_MMAP_THRESHOLD_="131072")[task]

    results = {
        name: measure(path)
        | {
            "parse, fresh pages": on_fresh_pages(path, "parse"),
            "parse, fresh huge pages": on_fresh_pages(path, "parse", "--huge-pages"),
            "ptxlint, fresh pages": on_fresh_pages(path, "ptxlint"),
        }
        for name, path in inputs.items()
    }

    # The peer allocates so much that its time varies with the state of the heap. It gets its best.
    for result in results.values():
        result["ptxlint"] = min(result["ptxlint"], result["ptxlint, fresh pages"])

    def speeds(task: str) -> list[str]:
        return [
            f"{it['bytes'] / it[task] / 1e6:,.0f}" if it[task] else "refused"
            for it in results.values()
        ]

    def ratios(slow: str, fast: str) -> list[str]:
        return [f"{it[slow] / it[fast]:.1f}×" for it in results.values()]

    charted = results[CHARTED]
    parsers = [
        "parse",
        "parse, fresh pages",
        "parse, fresh huge pages",
        *PEERS,
        "ptxlint, fresh pages",
    ]
    others = ["outline", "format", "views", "analysis", "check"]
    print_table(
        ["MB/s", *(f"{name}, {size(it['bytes'])}" for name, it in results.items())],
        [
            *([task, *speeds(task)] for task in [*parsers, *others] if task in charted),
            ["**parse against ptxlint**", *ratios("ptxlint", "parse")],
            ["the same, fresh pages", *ratios("ptxlint, fresh pages", "parse, fresh pages")],
            ["outline against parse", *ratios("parse", "outline")],
            ["format against parse", *ratios("parse", "format")],
            ["views against parse", *ratios("parse", "views")],
            ["the same, first in a process", *ratios("parse", "first views")],
            [
                "tree against input",
                *(f"{it['tree_bytes'] / it['bytes']:.2f}×" for it in results.values()),
            ],
        ],
    )
    tools = {"ptxkit": "parse"} | {peer: peer for peer in PEERS if charted.get(peer)}
    return {tool: charted["bytes"] / charted[task] / 1e6 for tool, task in tools.items()}


def front_end(path: Path) -> Command:
    """With a virtual architecture, ptxas checks the module and makes no code."""
    (target,) = re.findall(rb"^\.target sm_(\w+)", path.read_bytes(), re.MULTILINE)
    return [
        Path(os.environ["CUDA_HOME"], "bin", "ptxas"),
        "-c",
        f"-arch=compute_{target.decode()}",
        path,
        "-o",
        os.devnull,
    ]


def checking(inputs: Mapping[str, Path]) -> dict[str, float]:
    """Prints the comparison with ptxas, and returns both speeds on the charted module."""
    columns = {}
    for name, path in inputs.items():
        costs = {
            command: best(on_one_thread(command, path), 1, (0, 1))
            for command in ["check", "lint", "stats"]
        }
        two = best([PTXKIT, "check", "--threads", "2", path])
        ptxas, check = best(front_end(path), 3), costs["check"]
        column = {"ptxas": duration(ptxas.cpu_seconds)}
        for command, cost in costs.items():
            column[f"`{command}`"] = duration(cost.cpu_seconds)
            column[f"**`{command}` against ptxas**"] = (
                f"{ptxas.cpu_seconds / cost.cpu_seconds:.1f}×"
            )
        columns[name] = column | {
            "`check`, two threads against one": f"{check.seconds / two.seconds:.2f}×",
            "peak memory of `check`": size(check.peak_bytes),
            "peak memory of ptxas": size(ptxas.peak_bytes),
        }
        if name == CHARTED:
            megabytes = path.stat().st_size / 1e6
            speeds = {
                "ptxkit check": megabytes / check.cpu_seconds,
                "ptxas front end": megabytes / ptxas.cpu_seconds,
            }
    rows = ([row, *(it[row] for it in columns.values())] for row in columns[CHARTED])
    print_table(["", *inputs], rows)
    return speeds


def other_kinds(paths: Sequence[Path]) -> None:
    """Prints the times on source trees, binaries and wheels."""
    commands = [["check"], ["check", "--gpu", "9.0"], ["lint"], ["requires"]]

    def cost(words: Sequence[str], path: Path) -> str:
        return duration(best(on_one_thread(*words, path), 1, (0, 1)).cpu_seconds)

    print_table(
        ["", *(f"`{' '.join(words)}`" for words in commands)],
        ([path.name, *(cost(words, path) for words in commands)] for path in paths),
    )


def command_rows(inputs: Mapping[str, Path]) -> list[list[str]]:
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for path in inputs.values():
            kernel = re.findall(r"\.entry\s+([\w$]+)", path.read_text())[0]
            for name, words in shapes.commands(path, Path(scratch)).items():
                command = [PTXKIT, *(kernel if word == "k" else word for word in words)]
                rows.setdefault(name, [f"`{name}`"]).append(
                    duration(best(command, 0.3, (0, 1)).cpu_seconds)
                )
    return list(rows.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=lambda text: Path(text).resolve(), help="the folder that holds INPUTS"
    )
    parser.add_argument(
        "--only",
        choices=["library", "checking", "commands", "others", "shapes"],
        help="print one table, and draw no chart",
    )
    parser.add_argument(
        "--others",
        type=Path,
        nargs="+",
        default=[],
        metavar="PATH",
        help="source trees, binaries and wheels to time too",
    )
    parser.add_argument(
        "--no-slow-peers",
        action="store_true",
        help="leave out ptx-ir and ptx-syntax, which take minutes to build",
    )
    arguments = parser.parse_args()
    inputs = {name: arguments.corpus / path for name, path in INPUTS.items()}
    subprocess.run(
        ["cargo", "build", "--quiet", "--release", "-p", "ptxkit-cli"], cwd=ROOT, check=True
    )

    panels = {}
    if arguments.only in (None, "library"):
        panels[f"Parsing the largest module of {CHARTED}"] = library(
            inputs, not arguments.no_slow_peers
        )
    if arguments.only in (None, "checking"):
        panels["Checking it, on one thread"] = checking(inputs)
    if arguments.only in (None, "commands"):
        print_table(["command", *inputs], command_rows(inputs))
    if arguments.only in (None, "others") and arguments.others:
        other_kinds(arguments.others)
    if arguments.only in (None, "shapes"):
        shapes.report()
    if arguments.only is None:
        (ROOT / "docs" / "performance.svg").write_text(bar_chart(panels))


if __name__ == "__main__":
    main()
