"""What a running box imports is left out of the garbage collector's searches."""

import subprocess
import sys

# In a process of its own, since freezing would take in all that pytest holds.
PROGRAM = """
import gc, weakref
from companion.cli.imports import lasting_later_imports

class Cycle:
    pass

with lasting_later_imports():
    import fractions
    gc.collect(0)
    print("searched", any(each is fractions.Fraction for each in gc.get_objects()))
    cycle = Cycle()
    cycle.itself, alive = cycle, weakref.ref(cycle)
    gc.collect(0)
    del cycle
    gc.collect()
    print("freed", alive() is None)
"""


def test_a_late_import_is_not_searched_and_later_garbage_is_still_freed():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, check=True)
    assert done.stdout.split() == [b"searched", b"False", b"freed", b"True"]
