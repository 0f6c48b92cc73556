from contextlib import ExitStack, closing
from functools import partial

import pytest

from companion.audio.timed import TimedSpeaker
from companion.base.loop import VirtualLoop
from companion.engine.history import opening_actions
from companion.games import BOOK, GAMES, PHRASE_FOLDERS
from companion.live.commands import Source, StartNight
from companion.live.deferred import DeferredActions
from companion.live.kept_rules import KeptRules
from companion.live.menu_settings import MenuSettings
from companion.live.phone_access import PhoneAccess
from companion.live.recorder import Recorder
from companion.live.table import LiveTable
from companion.phrases import Wording, load_pack
from companion.settings.model import Settings
from companion.storage import Journal, Preferences


class BareTable:
    """A live table with no screen and no page, which notes what is said, counted and saved."""

    def __init__(self, folder, stack, names, mode, **rules):
        self.loop, self.sentences, self.numbers, self.saved = VirtualLoop(), [], [], []
        speaker, wording = (
            TimedSpeaker(self.loop),
            Wording(load_pack("traditional", PHRASE_FOLDERS)),
        )
        journal = stack.enter_context(closing(Journal(folder, self.loop, lambda *_: None)))
        preferences = stack.enter_context(closing(Preferences(folder, self.loop)))
        self.table = LiveTable(
            [game.turn for game in GAMES],
            recorder=Recorder(BOOK, journal, self.saved.append),
            loop=self.loop,
            speaker=speaker,
            wording=wording,
            outputs=self,
            settings=MenuSettings(Settings(), preferences, speaker, wording),
            phones=PhoneAccess(preferences),
            deferred=DeferredActions(preferences),
            house_rules=KeptRules(preferences, BOOK.house_rules, rules),
        )
        self.submit(StartNight(opening_actions(BOOK, rules, names, mode)))

    def submit(self, *commands, source=Source.PHONE):
        for command in commands:
            self.table.act(partial(self.table.submit, command, source), refuse=pytest.fail)

    def listen(self):
        while self.table.busy:
            self.loop.run_for(0.5)
        self.loop.run_for(0)

    def said(self, sentence):
        self.sentences.append(sentence.text)

    def counted(self, number):
        self.numbers.append(number)

    def buzz(self, seconds):
        pass


@pytest.fixture
def bare_table(tmp_path):
    with ExitStack() as stack:
        yield partial(BareTable, tmp_path, stack)
