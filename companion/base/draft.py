"""Something that is being typed."""

from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_PRESSES = 200


class Draft(Generic[T]):
    """What is being typed, with every earlier state of it, so that UNDO goes a press at a time."""

    def __init__(self, blank: T) -> None:
        self._states = [blank]

    @property
    def now(self) -> T:
        return self._states[-1]

    @property
    def blank(self) -> bool:
        return len(self._states) == 1

    def set(self, state: T) -> None:
        self._states.append(state)
        if len(self._states) > _MOST_PRESSES:  # an elbow on a key must not fill the memory
            del self._states[1]

    def back(self) -> bool:
        if self.blank:
            return False
        self._states.pop()
        return True

    def clear(self) -> None:
        del self._states[1:]
