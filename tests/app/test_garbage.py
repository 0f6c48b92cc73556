"""A search for garbage stops the sound while it lasts, so it must have little to search."""

import gc
import sys
import weakref
from types import ModuleType

from companion.app.launch import imports_never_collected


class Ring:
    def __init__(self):
        self.next = self


def test_a_late_import_is_not_searched_and_later_garbage_still_goes(monkeypatch):
    with imports_never_collected():
        gc.collect(0)
        late = ModuleType("late")
        monkeypatch.setitem(sys.modules, "late", late)
        gc.collect(0)
        assert not any(each is late for each in gc.get_objects())

        ring = Ring()
        gc.collect(0)
        ring = weakref.ref(ring)
        gc.collect()
        assert ring() is None
    assert any(each is late for each in gc.get_objects())
