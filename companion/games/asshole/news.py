"""What a line of Asshole has done to each player, for their phone."""

from collections.abc import Iterator

from companion.engine.history import Entry
from companion.games.asshole.decrees import decree_words
from companion.phones.news import News
from companion.phones.views import page


def news(entry: Entry) -> Iterator[News]:
    seats = entry.night.table
    for event in entry.events:
        match event.kind:
            case "drink" if event.by is not None:
                text = page("news-drink", name=seats.player(event.by), n=event.amounts[0])
                yield News(event.who[0], text, owed=True)
            case "broke":
                yield News(event.who[0], page("news-broke"), owed=True)
            case "forfeit":
                yield News(event.who[0], page(f"news-{event.note}"), owed=True)
            case "skipped" | "social":
                yield from (News(who, page(f"news-{event.kind}")) for who in event.who)
            case "decree" | "repeal":
                text = page(f"news-{event.kind}", text=decree_words(event.note))
                yield from (News(who, text) for who in seats.ids if who != event.by)
            case "played" if event.by is not None:
                yield from (News(event.by, warning) for warning in entry.warnings)
