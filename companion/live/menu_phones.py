"""Phones in the menu: the QR codes, freeing a seat, naming the host, and switching off."""

from dataclasses import replace
from functools import partial

from companion.core.keys import Key
from companion.core.words import Player, Text, page, say, show
from companion.live.asks import Ask, Option, Players, Result
from companion.live.questions import GO, reading
from companion.live.steps import Do, Note, Say, Then
from companion.live.table import BOX, LiveTable

INVITATION = "invitation"


def invite(table: LiveTable, viewer: str) -> Result:
    ask = _invitation(table, viewer)
    return Do(table.phones.switch_on), replace(ask, spoken=(say("phones-on"),))


def _invitation(table: LiveTable, viewer: str, *, wifi_first: bool = True) -> Ask:
    """The page's QR code. On the box's own hotspot the Wi-Fi's comes first, and 4 swaps them."""
    phones, invitation = table.phones, table.phones.invitation
    joined = [player for player in table.night.seats.players if phones.of(player)]
    off = Do(phones.switch_off), Note(show("phones-are-off")), Say(say("phones-off"))
    options = [
        Option(page("phones-free"), partial(_free, table, joined), (Key.TWO,)),
        Option(page("phones-off"), off, (Key.THREE,)),
        Option(page("phones-host"), partial(_host, table, joined), (Key.FIVE,)),
        Option(page("tour-skip"), (), GO),
    ]
    ask = Ask(INVITATION, options=options, help=say("help-phones"), gives_way=())
    if invitation is None:
        title, hint = show("menu-phones"), show("hint-phones-closed")
        return replace(ask, big=title, lines=(phones.problem,), hint=hint)
    code = show("phones-code", code=invitation.code)
    lines = (invitation.address, code, show("phones-tv-path", path="/table"))
    address = reading([Ask("address", show("phones-on-a-tv"), lines=lines)])
    options.insert(0, Option(page("phones-address"), address, (Key.ONE,)))
    n, wifi = show("phones-joined", n=len(joined)), invitation.wifi

    def keys(*rows: str) -> tuple[Text, ...]:
        return tuple(map(show, rows)) if viewer == BOX else ()

    usual = keys("phones-address", "phones-free", "phones-off")
    hint = show("phones-host" if joined else "hint-phones")  # every other row is taken
    ask = replace(
        ask, prompt=invitation.code, lines=(n, *usual), code=invitation.modules, hint=hint
    )
    if wifi is None:
        return ask
    other = partial(_invitation, table, viewer, wifi_first=False) if wifi_first else Then.BACK
    options.append(Option(page("phones-wifi"), other, (Key.FOUR,)))
    if not wifi_first:
        return replace(ask, prompt=n, lines=(*usual, *keys("phones-wifi")))
    return replace(
        ask,
        prompt=show("wifi-join"),
        lines=(wifi.name, show("wifi-password"), wifi.password, *keys("wifi-next")),
        code=wifi.modules,
        hint=show("hint-phones"),
        help=say("help-wifi"),
    )


def _free(table: LiveTable, joined: list[Player]) -> Ask:
    def free(player: Player) -> Result:
        phones = table.phones
        return (
            Do(partial(phones.free, phones.of(player))),
            Say(say("seat-freed", name=player)),
            Then.BACK,
        )

    return Ask("free", show("who-to-free"), Players(joined, free))


def _host(table: LiveTable, joined: list[Player]) -> Ask:
    def make(player: Player | None) -> Result:
        told = say("host-is", name=player) if player else say("no-host")
        return (
            Do(partial(phones.make_host, phones.of(player) if player else None)),
            Say(told),
            Then.BACK,
        )

    phones = table.phones
    host = [player.id for player in joined if phones.of(player) == phones.host]
    nobody = Option(page("no-host"), partial(make, None), (Key.WILD,))
    who = Players(joined, make, chosen=host)
    return Ask("host", show("who-hosts"), who, [nobody], hint=show("hint-host"))
