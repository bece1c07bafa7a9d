"""Runs commands, and lays figures out as Markdown."""

from __future__ import annotations

import os
import subprocess
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PTXKIT = ROOT / "target" / "release" / "ptxkit"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    peak_bytes: int


def run_once(command: Command, statuses: Sequence[int] = (0,)) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    seconds = time.perf_counter() - start
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss * 1024)


def best(command: Command, seconds: float = 1.0, statuses: Sequence[int] = (0,)) -> Cost:
    """The fastest of as many runs as fit in that time, and of at least two."""
    costs = [run_once(command, statuses) for _ in range(2)]
    while sum(cost.seconds for cost in costs) < seconds:
        costs.append(run_once(command, statuses))
    return min(costs)


def duration(seconds: float) -> str:
    return (
        f"{seconds:.2f} s"
        if seconds >= 1
        else f"{seconds * 1e3:.{0 if seconds >= 0.01 else 1}f} ms"
    )


def size(count: int) -> str:
    return f"{count / 1e6:.1f} MB" if count >= 1e6 else f"{count / 1e3:.0f} KB"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("|", " | ".join(header), "|")
    print("| --- " + "| ---: " * (len(header) - 1) + "|")
    for row in rows:
        print("|", " | ".join(row), "|", flush=True)
    print()
