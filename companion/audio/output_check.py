"""A program for `doctor`. It opens the output that the box would use, and prints its name."""

import sys
import time

from companion.audio.device import silence_libraries
from companion.audio.stream import Stream
from companion.core.errors import UserError

REFUSED = 3
"""The exit status when it prints a cause and a remedy instead."""


def check_output(wanted: str) -> str:
    silence_libraries()
    stream = Stream(wanted, time.monotonic, lambda heard_at: None)
    stream.close()
    return stream.device.name


if __name__ == "__main__":
    try:
        print(check_output(sys.argv[1]))
    except UserError as error:
        print(error)
        sys.exit(REFUSED)
