"""Runs the `draughtsman` command."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # Python's handler would only note Ctrl-C, for later. A signal that is ignored stays so.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["draughtsman", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
