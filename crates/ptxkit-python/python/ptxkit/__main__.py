"""The `ptxkit` command, also run by `python -m ptxkit`."""

import signal
import sys

from ._native import _run_command


def main() -> int:
    """Runs the command, and returns its exit status."""
    # Python would act on Ctrl-C only after the command has returned.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _run_command(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
