"""A quicker `dataclasses.replace`, which otherwise takes a third of the rules' time.

It is for frozen dataclasses with no slots and no `__post_init__`. Only mypy checks the names of
the fields, which is why it is shown the standard function.
"""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(old, /, **changes):
        new = object.__new__(type(old))
        object.__setattr__(new, "__dict__", old.__dict__ | changes)
        return new
