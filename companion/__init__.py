"""Table Companion: a Raspberry Pi box that referees drinking card games.

This is an application, and its interface is the `companion` command. The only Python name that it
offers is `companion.__version__`; every other may change in any release.
"""

__version__ = "2.0.0"
__all__ = ["__version__"]
