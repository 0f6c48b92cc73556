"""Whether the running box can spare the memory for Piper."""

import re
from pathlib import Path

MEMINFO = Path("/proc/meminfo")
_SMALL_MACHINE_MB = 700
_FOR_A_NAME_MB = 200
_FOR_A_SENTENCE_MB = 280
_LONGEST_NAME = 32


def has_room(text: str, *, soon: bool, running: bool) -> bool:
    """A 512 MB Pi renders only what is wanted `soon`. An engine that is `running` has its share."""
    try:
        facts = dict(re.findall(r"(\w+): +(\d+) kB", MEMINFO.read_text()))
        total, free = (int(facts[key]) // 1024 for key in ("MemTotal", "MemAvailable"))
    except (OSError, KeyError):  # a Mac or Windows, which has plenty
        return True
    if total < _SMALL_MACHINE_MB and not soon:
        return False
    needed = _FOR_A_NAME_MB if len(text) <= _LONGEST_NAME else _FOR_A_SENTENCE_MB
    return free >= needed - running * _FOR_A_NAME_MB
