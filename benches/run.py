#!/usr/bin/env python3
"""Prints the tables of docs/performance.md, and redraws its chart. CUDA_HOME names a CUDA toolkit."""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

import shapes
from chart import bar_chart
from timing import PTXKIT, ROOT, Command, best, duration, print_table, size

# Paths in the generated corpus.
INPUTS = {
    "small": "nvcc/directives.sm_80.rdc.ptx",
    "medium": "nvcc/cub_thrust.sm_75.O3.ptx",
    "large": "large-module/libcusparse.so.24.sm_121.ptx",
    "initializers": "nvidia-curand-10.4.4.72/libcurand.so.1.sm_121.ptx",
    "debug": "nvcc/cub_thrust.sm_120.debug.ptx",
    "Triton": "triton/attention.sm_80.ptx",
}
PEERS = ["ptxlint", "ptx-ir", "ptx-syntax"]


def library(inputs: Mapping[str, Path], slow_peers: bool) -> dict[str, float]:
    """Prints the library's table, and returns the parsers' speeds on the large module."""
    cargo = [
        "cargo",
        "run",
        "--quiet",
        "--release",
        *(["--features", "slow-peers"] if slow_peers else []),
    ]
    results = {
        name: json.loads(subprocess.check_output([*cargo, "--", path], cwd=ROOT / "benches"))
        for name, path in inputs.items()
    }

    def speeds(task: str) -> list[str]:
        return [
            f"{it['bytes'] / it[task] / 1e6:,.0f}" if it[task] else "refused"
            for it in results.values()
        ]

    def ratios(slow: str, fast: str) -> list[str]:
        return [f"{it[slow] / it[fast]:.1f}×" for it in results.values()]

    large = results["large"]
    print_table(
        ["MB/s", *(f"{name}, {size(it['bytes'])}" for name, it in results.items())],
        [
            *(
                [task, *speeds(task)]
                for task in ["parse", *PEERS, "outline", "format", "views", "analysis", "check"]
                if task in large
            ),
            ["**parse against ptxlint**", *ratios("ptxlint", "parse")],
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
    tools = {"ptxkit": "parse"} | {peer: peer for peer in PEERS if large.get(peer)}
    return {tool: large["bytes"] / large[task] / 1e6 for tool, task in tools.items()}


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
    """Prints the comparison with ptxas, and returns both speeds on the large module."""
    ptxas = {name: best(front_end(path), 5) for name, path in inputs.items()}
    one, two = (
        {name: best([PTXKIT, "check", "--threads", threads, path]) for name, path in inputs.items()}
        for threads in "12"
    )
    print_table(
        ["", *inputs],
        [
            ["ptxas", *(duration(cost.seconds) for cost in ptxas.values())],
            ["`check --threads 1`", *(duration(cost.seconds) for cost in one.values())],
            [
                "**against ptxas**",
                *(f"{ptxas[name].seconds / one[name].seconds:.1f}×" for name in inputs),
            ],
            [
                "two threads against one",
                *(f"{one[name].seconds / two[name].seconds:.2f}×" for name in inputs),
            ],
        ],
    )
    large = inputs["large"].stat().st_size
    print(
        f"Peak memory on the large module: {one['large'].peak_bytes / large:.1f}×, and {ptxas['large'].peak_bytes / large:.0f}× for ptxas.\n"
    )
    return {
        "ptxkit check": large / one["large"].seconds / 1e6,
        "ptxas front end": large / ptxas["large"].seconds / 1e6,
    }


def command_rows(inputs: Mapping[str, Path]) -> list[list[str]]:
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        for path in inputs.values():
            kernel = re.findall(r"\.entry\s+([\w$]+)", path.read_text())[0]
            for name, words in shapes.commands(path, Path(scratch)).items():
                command = [PTXKIT, *(kernel if word == "k" else word for word in words)]
                rows.setdefault(name, [f"`{name}`"]).append(duration(best(command, 0.3).seconds))
    return list(rows.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=lambda text: Path(text).resolve(), help="the folder of the generated corpus"
    )
    parser.add_argument(
        "--only",
        choices=["library", "checking", "commands", "shapes"],
        help="print one table, and draw no chart",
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
        panels["Parsing the large module"] = library(inputs, not arguments.no_slow_peers)
    if arguments.only in (None, "checking"):
        panels["Checking the large module, on one thread"] = checking(inputs)
    if arguments.only in (None, "commands"):
        print_table(["command", *inputs], command_rows(inputs))
    if arguments.only in (None, "shapes"):
        shapes.report()
    if arguments.only is None:
        (ROOT / "docs" / "performance.svg").write_text(bar_chart(panels))


if __name__ == "__main__":
    main()
