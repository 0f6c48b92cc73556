"""Kings Cup for somebody who has never heard of it, and why the latest card did what it did."""

from collections.abc import Iterator

from companion.core.deck import face
from companion.core.history import Entry
from companion.core.night import Night
from companion.core.pictures import Icon
from companion.core.words import Text, page, show, term
from companion.games.kings_cup.commentary import verdict
from companion.games.kings_cup.meanings import Meaning
from companion.games.kings_cup.rules import RULES
from companion.games.kings_cup.wording import words
from companion.live.lesson import Explanation, Slide, Teacher, Tip, caption, plain_slide, teach

_TAUGHT = {"pick": Icon.CHAIR, "mate": Icon.CUP, "role": Icon.CROWN, "rule": Icon.DOME}
_REASONS = {"mates-sip": "mate", "mated": "mate", "rule-broken": "rule", "rule-made": "rule"}


class KingsCupTeacher(Teacher):
    def lesson(self, night: Night) -> tuple[Slide, ...]:
        """Only of the effects that this game has."""
        cards, everyone = _cards(night), night.seats.players
        slides = [
            Slide(
                (teach("draw"), teach("tap-drawn")),
                caption("draw"),
                (face("a"), face("10"), face("k")),
                everyone,
                (teach("draw"), teach("tap-your-draw")),
            )
        ]
        for effect in (*_TAUGHT, "cup"):
            if rank := next((r for r, card in cards.items() if card.effect == effect), None):
                said, pictures = teach(f"effect-{effect}"), (face(rank), _TAUGHT.get(effect, "× 4"))
                at_the_keys = (teach(f"tap-{effect}"),) if effect in ("pick", "rule") else ()
                on_a_phone = (said,) * bool(at_the_keys)
                shown = caption(f"effect-{effect}")
                slides.append(Slide((said, *at_the_keys), shown, pictures, (), on_a_phone))
        return tuple(slides)

    def small_print(self, night: Night) -> tuple[Text, ...]:
        return *(_card_line(*each) for each in _cards(night).items()), teach("stop-any-time")

    def tips(self, entry: Entry) -> Iterator[Tip]:
        game = entry.night.state(RULES).game
        if entry.action.verb == "game" and game:
            yield Tip(teach("offer-asshole"), show("hint-learn"))
        elif entry.action.verb == "draw" and game and game.picker is not None:
            yield Tip(teach("tap-pick"))

    def explain(
        self, night: Night, newest_first: Iterator[Entry], count: str | None
    ) -> Explanation | None:
        for entry in newest_first:
            game, kinds = entry.night.state(RULES).game, [event.kind for event in entry.events]
            effects = [game.latest.effect] if game and {"drew", "sip"} & set(kinds) else []
            effects += [_REASONS[kind] for kind in kinds if kind in _REASONS]
            if effects:
                reasons = (teach(f"effect-{each}") for each in dict.fromkeys(effects))
                said = tuple(map(plain_slide, verdict(entry)))
                return Explanation(said, tuple(map(plain_slide, reasons)))
        return None


def _card_line(rank: str, card: Meaning) -> Text:
    return page("card-line", card=rank.upper(), title=words(card.title), what=what_it_does(card))


def what_it_does(card: Meaning) -> Text:
    return words(card.says) if card.says else term(f"effect-{card.effect}", n=card.drinks)


def _cards(night: Night) -> dict[str, Meaning]:
    state = night.state(RULES)
    return dict((state.game.variant if state.game else state.coming).cards)
