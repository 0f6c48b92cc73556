"""Where the process starts, as `companion` or as `python -m companion`."""

import signal


def main() -> None:
    """Make Ctrl-C and a failing output end quietly, before anything slow is imported."""
    # Nothing on disk needs a farewell, and an exception inside an import can surface as another.
    # A command that has something to tidy up takes the signal over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    from companion.cli.main import main as commands
    from companion.cli.output import guard_output

    guard_output()
    commands()


if __name__ == "__main__":
    main()
