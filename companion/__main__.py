"""Makes `python -m companion` the same as `companion`."""

from companion.cli.main import main as _main

if __name__ == "__main__":
    _main()
