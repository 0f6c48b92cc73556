"""Where the process starts, as `companion` or as `python -m companion`."""

import atexit
import os
import signal
import sys
import threading
from contextlib import suppress


def main() -> None:
    """Make Ctrl-C and a failing output end quietly, before anything slow is imported."""
    # Nothing on disk needs a farewell, and an exception inside an import can surface as another.
    # A command that has something to tidy up takes the signal over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    status = 1
    atexit.register(lambda: _exit_past_threads(status))  # the first to register is the last to run

    from companion.app.commands.main import main as commands
    from companion.app.commands.output import guard_output

    guard_output()
    try:
        commands()
    except SystemExit as ending:
        status = int(ending.code or 0)  # click gives only numbers
        raise


def _exit_past_threads(status: int) -> None:
    """Skip the C libraries' exit handlers, which would free what another thread is still using.

    A thread may be importing aiohttp, which calls OpenSSL, or be stuck in a device that has hung.
    """
    if threading.active_count() > 1:
        with suppress(Exception):  # nobody is left to tell
            sys.stdout.flush()
        os._exit(status)


if __name__ == "__main__":
    main()
