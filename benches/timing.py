"""Runs commands, and lays figures out as Markdown."""

from __future__ import annotations

import resource
import subprocess
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PTXKIT = ROOT / "target" / "release" / "ptxkit"

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    # User and system time, of all threads. A busy machine disturbs it less.
    cpu_seconds: float
    peak_bytes: int


def on_one_thread(name: str, *arguments: str | Path) -> Command:
    return [PTXKIT, name, "--threads", "1", *arguments]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: Command, statuses: Sequence[int]) -> tuple[float, float]:
    """The seconds that it takes, by the clock and of CPU time."""
    cpu_start, start = cpu_seconds_of_children(), time.perf_counter()
    status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    if status not in statuses:
        raise subprocess.CalledProcessError(status, command)
    return time.perf_counter() - start, cpu_seconds_of_children() - cpu_start


def best(command: Command, seconds: float = 1.0, statuses: Sequence[int] = (0,)) -> Cost:
    """The peak memory of a first run, and the fastest of three more, or as many as fit in that time."""
    # A child's own count of memory starts from its parent's, so the parent must be small.
    with tempfile.NamedTemporaryFile("r") as log:
        run(["time", "--quiet", "--format=%M", f"--output={log.name}", *command], statuses)
        peak_bytes = int(log.read()) * 1024
    # A virtual machine is slow to hand out memory that it has not used lately, which spoils single runs.
    runs = [run(command, statuses) for _ in range(3)]
    while sum(wall for wall, _ in runs) < seconds:
        runs.append(run(command, statuses))
    return Cost(min(wall for wall, _ in runs), min(cpu for _, cpu in runs), peak_bytes)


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
