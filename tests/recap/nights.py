"""Nights to make recaps of, stored by the real recorder and journal."""

from contextlib import closing
from random import Random

from companion.core.action import action
from companion.core.loop import VirtualLoop
from companion.core.record_line import write
from companion.games import BOOK, CHAPTERS, PHRASE_FOLDERS
from companion.live.recorder import Recorder
from companion.phrases import Wording, load_pack
from companion.recap import nights_page, recap_page
from companion.storage import Journal, read_night
from tests.rigs.records import record

TRADITIONAL = Wording(load_pack("traditional", PHRASE_FOLDERS))
CLEAN = Wording(load_pack("clean", PHRASE_FOLDERS))

HOSTILE = (
    "<script>alert(1)</script>",
    "</pre></svg><img src=x onerror=alert(1)>",
    "W" * 40,
    "{{ 7 * 7 }} &amp; {n}",
    '"Bobby" O\'Tables, #1 \\',
    "\u202eevil\x1b[2J",
    "李小龍",
    "محمد عبد الرحمن",
    "Z" + "\u0301\u0308\u0303" * 12 + "oë",
    "🍺🍺🍺",
)

EVENING = """
players Red Ben Cy Dee
rename Red Ana
game ocho-rojo
flip r8 wild 3 -
flip - 5 - 2
token Ben Cy
penalty lazy Ana
flip - - r8 -
undo
flip - - - r8
flip 7 - - r8
token Ana Ben
end
game asshole
out Cy
out Ana
out Dee
decree "No first names"
drink Cy Ben 9
drink Cy Ben 8
join Eli
game asshole
out Eli
out Cy
out Ben
out Dee
leave Cy
game asshole
out Ben
out Eli
out Ana
game asshole
out Ana
""".strip().split("\n")


def line(verb, *words):
    return write(action(verb, *words))


def keep(folder, lines):
    """Play the lines as a new night in this data folder, and return it as it was stored."""
    with closing(Journal(folder, VirtualLoop(), lambda part, why: None)) as journal:
        recorder = Recorder(BOOK, journal, lambda text: None)
        for text in lines:
            record(recorder, text)
    return read_night(folder)


def long_night(names, games):
    """Ten names: a round for all, then games for eight, with people coming and going."""
    chance, seated = Random(8), list(names[:8])
    lines = [line("players", *names), "game ocho-rojo"]
    lines += ["flip r8 wild 3" + " -" * 7, "flip - 5" + " -" * 7 + " r8"]
    lines += [line("token", *names[1:3]), line("penalty", "lazy", *names[3:6]), "end"]
    lines += [line("leave", name) for name in names[8:]]
    changes = {4: ("leave", 2), 9: ("join", 8), 14: ("leave", 0), 19: ("join", 2)}
    for game in range(games):
        if game in changes:
            verb, who = changes[game]
            lines.append(line(verb, names[who]))
            (seated.append if verb == "join" else seated.remove)(names[who])
        before = list(seated)
        seated.sort(key=lambda name, before=before: before.index(name) + chance.gauss(0, 1.5))
        lines += ["game asshole", *(line("out", name) for name in seated[:-1])]
        if game % 10 == 1:
            lines.append(line("decree", f"Everyone toasts {names[game // 10]}"))
    return lines


def recap_of(stored, *rest):
    return recap_page(stored, BOOK, CHAPTERS, *rest)


def list_of(nights, *rest):
    return nights_page(nights, BOOK, *rest)
