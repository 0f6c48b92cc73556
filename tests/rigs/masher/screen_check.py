"""Whether the game's screen agrees with a record that was replayed apart from the box."""

from companion.base.words import Player
from companion.games.asshole.rules import RULES as ASSHOLE
from companion.games.ocho_rojo.rules import RULES as OCHO_ROJO


def check_shown(sitting, replayed):
    keypad, phase = sitting.keypad, sitting.table.phase
    if not keypad.screens.setup and (check := _CHECKS.get(type(phase).__name__)):
        check(keypad.screens.screen_for(phase).view(), replayed)


def _flip(view, replayed):
    night = replayed.night
    round = night.state(OCHO_ROJO).round
    tokens = [(player, round.tokens.get(player.id, 0)) for player in night.table.players]
    assert [(cell.player, cell.tokens) for cell in view.cells] == tokens, "wrong tokens shown"
    if round.turns < round.last_turn:
        assert view.title.values["n"] == round.turns + 1, "wrong turn shown"
    owed = replayed.night.close().events
    assert not owed, f"the next turn is shown, but the record still has to come: {owed}"


def _verdict(view, replayed):
    assert _seconds(view) == replayed.results()["counts"][-1], "wrong seconds shown"


def _queued_verdict(view, replayed):
    """Other counts may be waiting behind it, and whoever has left is dropped from it."""
    shown, counts = _seconds(view).items(), replayed.results()["counts"][-20:]
    assert any(shown <= count.items() for count in counts), "seconds shown that nobody owes"


def _seconds(view):
    if view.items:
        return {item.label.name: item.value for item in view.items}
    return {player.name: view.big.values["n"] for player in view.lines[0]}


def _finish(view, replayed):
    names = [player.name for player in view.lines[0]]
    assert set(names) <= set(replayed.results()["finishes"][-1]), "wrong drinks to finish shown"


def _plays(view, replayed):
    if view.title.key == "show.playing-on":  # a play is half typed, and its title names nobody
        return
    if view.title.key == "show.who-played":  # whoever is due is marked, if they could have
        marked = {item.label.name for item in view.items if item.marked}
        assert marked <= {replayed.results()["turn"]}, "wrong player marked as due"
        return
    player = view.title.values.get("name")  # nobody, while the agreed card has yet to lead
    assert (player and player.name) == replayed.results()["turn"], "wrong player's turn shown"


def _who_is_out(view, replayed):
    places = replayed.night.state(ASSHOLE).game.places
    shown = {item.label.id: item.value.values["n"] for item in view.items if item.marked}
    assert shown == {who: place for place, who in enumerate(places, 1)}, "wrong places shown"


def _coronation(view, replayed):
    shown = [item.label.name for item in view.items if isinstance(item.label, Player)]
    assert shown == list(replayed.results()["ranks"]), "wrong ranks shown"


_CHECKS = {
    "Flipping": _flip,
    "TurnVerdict": _verdict,
    "Verdict": _queued_verdict,
    "Finishing": _finish,
    "Playing": _plays,
    "GoingOut": _who_is_out,
    "GameOver": _coronation,
}
