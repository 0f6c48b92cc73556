"""Whether what the table is shown agrees with a record that was replayed apart from the box."""

from dataclasses import replace

from companion.core.action import COUNT


def check_shown(sitting, replayed):
    table = sitting.table
    if table.nights.on_offer or not table.game:
        return
    board = table.game.board(replace(table.now, night=replayed.night))
    assert table.game.board(table.now) == board, "the board is not the record's"
    if count := table.turn.count:
        # A correction leaves only a part to be drunk, and whoever has left is dropped.
        events = [event for entry in replayed.entries for event in entry.events]
        owed = (
            dict(zip(event.who, event.amounts, strict=True))
            for event in (*events, *replayed.night.close().events)
            if event.kind == COUNT
        )
        assert any(
            all(n <= each.get(who, 0) for who, n in count.seconds.items()) for each in owed
        ), "seconds shown that nobody owes"
    elif table.turn.places:
        owed = replayed.night.close().events
        assert not owed, f"the next turn is shown, but the record still has to come: {owed}"
