"""Carries on the latest night as fast as it can, and prints each line's number once saved."""

import sys
from pathlib import Path

from companion.core.loop import Loop
from companion.storage import Journal
from tests.storage.faults import line


def main():
    loop = Loop()
    journal = Journal(Path(sys.argv[1]), loop, lambda part, why: print(why, flush=True))
    assert not journal.notices

    def play(n):
        def saved():
            print(n, flush=True)
            play(n + 1)

        journal.append(line(n), saved)
        journal.mark_heard(n)

    play(len(night.lines) if (night := journal.latest()) else 0)
    loop.run()


if __name__ == "__main__":
    main()
