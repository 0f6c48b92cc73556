"""The checks of `companion doctor`. None of them disturbs a box that is running."""

from companion.doctor.examine import Finding, examine

__all__ = ["Finding", "examine"]
