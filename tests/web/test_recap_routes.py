"""The recaps, as the box serves them."""

import re

from companion.recap import CSP
from companion.surfaces.web import limits
from tests.rigs.phone import Device, Phone


def test_the_box_lists_every_night_and_the_network_sees_only_tonight(host):
    host(("Zed", "Yan")).close()
    box = host(3).invite()
    at_the_box, guest = Device(box.pages.url), box.guest()
    assert all(f'href="/nights/{n}"' in at_the_box.get("/nights").text for n in (1, 2))
    assert "Zed" in at_the_box.get("/nights/1").text
    assert at_the_box.get("/nights/3").status == guest.get("/nights/1").status == 404
    assert guest.get("/nights").headers["Location"] == "/nights/2"
    recap = guest.get("/nights/2")
    assert recap.headers.get_all("Content-Security-Policy") == [CSP]
    assert 'href="/nights/2?download"' in recap.text
    saved = guest.get("/nights/2?download")
    assert saved.headers["Content-Disposition"] == 'attachment; filename="night-2.html"'
    assert ("players Ana Ben Cy" in saved.text, "?download" in saved.text) == (True, False)


def test_last_weeks_night_is_not_tonight_until_it_is_resumed(host):
    host(3).close()
    box = host().invite()
    assert box.guest().get("/nights/1").status == 404
    assert box.press("go wait go").guest().get("/nights/1").status == 200


def test_the_hosts_phone_opens_last_nights_recap_for_as_long_as_it_is_the_hosts(host):
    host(("Zed", "Yan")).close()
    box = host(3).invite()
    ana, ben = (Phone(box.guest()).sit(name).device for name in ("Ana", "Ben"))
    box.press("5 1")
    assert 'href="/nights/1"' in ana.get("/nights").text
    assert ("Zed" in ana.get("/nights/1").text, ben.get("/nights/1").status) == (True, 404)
    box.press("5 wild")
    assert ana.get("/nights/1").status == 404


def test_an_open_limit_is_left_out_of_every_recap(host):
    box = host(3).invite().press("go").submit("limit", "Ben", "4").press("wait wild go")
    assert box.record[2:] == ["limit Ben 4", "flip wild dead dead"]
    for device in (box.guest(), Device(box.pages.url)):
        assert "game ocho-rojo\nflip wild dead dead<" in device.get("/nights/1").text


def test_a_recap_is_refused_while_too_many_are_waiting_or_the_journal_is_unreadable(
    host, monkeypatch
):
    box = host(3)
    at_the_box = Device(box.pages.url)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "RECAPS_WAITING", 0)
        assert "The box is busy" in at_the_box.get("/nights").text
    journal = box.data_dir / "journal.sqlite3"
    journal.rename(box.data_dir / "elsewhere")
    journal.mkdir()
    refused = at_the_box.get("/nights/1")
    assert (refused.status, "The saved nights cannot be read." in refused.text) == (503, True)


def test_every_page_of_the_nights_leads_to_pages_that_its_reader_can_open(host):
    box = host(3).invite().press("go")
    at_the_box, guest = Device(box.pages.url), box.guest()

    def ways_on(device, path):
        found = re.findall('href="([^"]*)"', device.get(path).text.partition("</nav>")[0])[1:]
        assert [device.get(address).status for address in found] == [200] * len(found)
        return found

    assert ways_on(at_the_box, "/nights") == ["/play", "/table", "/"]
    for path in ("/nights/1", "/nights/7", "/nights/7?download"):
        assert ways_on(at_the_box, path) == ["/play", "/table", "/", "/nights"]
        assert ways_on(guest, path) == ["/play", "/table"]
    assert "<nav" not in guest.get("/nights/1?download").text
