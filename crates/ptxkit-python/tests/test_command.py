"""The installed command."""

import os
import signal
import subprocess
import sysconfig
from pathlib import Path

import pytest

import ptxkit

COMMAND = Path(sysconfig.get_path("scripts"), "ptxkit")


def run(*arguments, **options):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, **options)


def test_it_prints_what_a_report_does(examples):
    result = run("check", examples / "broken.ptx")
    assert result.returncode == 1
    assert result.stdout.rstrip() == str(ptxkit.check(examples / "broken.ptx"))


def test_its_exit_status_and_standard_input(saxpy):
    assert run("fmt", "-", input=str(saxpy)).stdout == saxpy.format()
    assert run("--version").stdout == f"ptxkit {ptxkit.__version__}\n"
    assert run("frobnicate").returncode == 2


def test_a_closed_pipe_is_no_error(examples):
    reader, writer = os.pipe()
    os.close(reader)
    command = [COMMAND, "tree", examples / "saxpy.ptx"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.skipif(os.name != "posix", reason="it needs signals")
def test_ctrl_c_stops_it_at_once():
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([COMMAND, "fmt", "-"], preexec_fn=as_in_a_terminal, **pipes) as process:
        # More than a pipe holds, so this returns only once the command is reading.
        process.stdin.write(b" " * (4 << 20))
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == -signal.SIGINT
        assert process.stderr.read() == b""
