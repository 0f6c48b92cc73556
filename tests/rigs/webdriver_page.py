"""The part of Playwright's `Page`, `Locator` and `expect` that the journeys use, on WebDriver.

A tap is a click of the mouse, since a desktop's WebKit has no touch.
"""

import io
import time
from base64 import b64decode

from PIL import Image

from tests.rigs.waiting import until

_REST_SECONDS = 0.1
_KEYS = {"Enter": "\ue007", "\n": "\ue007", "Tab": "\ue004", "Shift": "\ue008"}
_ROLES = {"button": "button", "link": "a[href]", "heading": "h1, h2, h3"}
_NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
_FIND = """
const tidy = (text) => text.replace(/\\s+/g, " ").trim();
const nameOf = (it) =>
  (it.querySelector("[aria-label]") ?? it).ariaLabel || (it.labels?.[0] ?? it).innerText;
const find = (root, steps) => steps.reduce(
  (found, { css, has, shown, name, exact, text }) => found
    .flatMap((it) => (css ? [...it.querySelectorAll(css)] : [it]))
    .filter((it) => !has || find(it, has).length)
    .filter((it) => !shown || it.checkVisibility())
    .filter((it) => !name || (exact ? tidy(nameOf(it)) === name : nameOf(it).includes(name)))
    .filter((it) => !text || it.textContent.includes(text)),
  [root],
);
const enabled = (it) => !it.disabled && !it.closest("[aria-disabled=true]");
const all = find(document, arguments[0]);
const it = all.length === 1 ? all[0] : undefined;
"""
_CENTRE = """it && (() => {
  it.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = it.getBoundingClientRect();
  const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  return it.contains(document.elementFromPoint(centre.x, centre.y)) && enabled(it) && centre;
})()"""


class Locator:
    def __init__(self, page, steps=()):
        self._page, self._steps = page, steps

    def _then(self, **step):
        return Locator(self._page, (*self._steps, step))

    def locator(self, css, has_text=None):
        return self._then(css=css, text=has_text)

    def filter(self, has):
        return self._then(has=has._steps)

    def get_by_role(self, role, name=None, exact=False, level=None):
        css = f"h{level}" if level else _ROLES.get(role, f"[role={role}]")
        return self._then(css=css, name=name, exact=exact, shown=True)

    def get_by_label(self, name, exact=False):
        return self._then(css="input", name=name, exact=exact, shown=True)

    def read(self, expression):
        """In which `all` is every match, and `it` the only one."""
        return self._page.run(f"{_FIND} return {expression}", self._steps)

    def wait(self, expression, check=bool):
        def met():
            if seen:  # each look is work for the browser
                time.sleep(_REST_SECONDS)
            seen.append(self.read(expression))
            return check(seen[-1])

        seen = []
        try:
            until(met)
        except AssertionError:
            page = self.read("[location.href, document.body.innerText, window.faults]")
            raise AssertionError(f"{self._steps} gave {seen[-1]!r} in {page}") from None
        return seen[-1]

    def count(self):
        return self.read("all.length")

    def click(self):
        move = {"type": "pointerMove", "duration": 0, **self.wait(_CENTRE)}
        press = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._page.act("pointer", [move, *press])

    tap = click

    def press(self, key):
        self.wait("it && (it.focus(), true)")
        self._page.keyboard.press(key)

    def press_sequentially(self, text):
        self.wait("it && (it.focus(), true)")
        self._page.keyboard.type(text)

    def fill(self, text):
        self.wait("it && (it.value = '', true)")
        self.press_sequentially(text)

    def screenshot(self):
        box = self.wait("it?.checkVisibility() && it.getBoundingClientRect().toJSON()")
        shot = Image.open(io.BytesIO(b64decode(self._page.send("TakeScreenshot"))))
        file = io.BytesIO()
        shot.crop([box[side] for side in ("left", "top", "right", "bottom")]).save(file, "PNG")
        return file.getvalue()


class Keyboard:
    def __init__(self, page):
        self._page = page

    def press(self, chord):
        self._strike([chord.split("+")])

    def type(self, text):
        self._strike([["Shift", key] if key.isupper() else [key] for key in text])

    def _strike(self, chords):
        moves = [
            {"type": kind, "value": _KEYS.get(key, key)}
            for chord in chords
            for kind, keys in (("keyDown", chord), ("keyUp", chord[::-1]))
            for key in keys
        ]
        self._page.act("key", moves)


class Page(Locator):
    """`script` runs once each page has loaded, since WebDriver can run none sooner."""

    def __init__(self, send, viewport, script):
        super().__init__(self)
        self.send, self.keyboard, self._script = send, Keyboard(self), script or ""
        self._faults = []
        send("SetWindowRect", **viewport)
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        send(
            "SetWindowRect",
            width=viewport["width"] + frame[0],
            height=viewport["height"] + frame[1],
        )

    @property
    def viewport_size(self):
        """A window may refuse to be as narrow as a phone."""
        return self.run("return { width: innerWidth, height: innerHeight }")

    @property
    def faults(self):
        return self._faults + self.run("return window.faults ?? []")

    def run(self, body, *arguments):
        return self.send("ExecuteScript", script=body, args=arguments)

    def evaluate(self, expression):
        return self.run(f"const it = ({expression}); return it instanceof Function ? it() : it")

    def act(self, kind, actions):
        self.send("PerformActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def goto(self, url):
        self._load("Navigate", url=url)

    def reload(self):
        self._load("Refresh")

    def _load(self, command, **parameters):
        self._faults = self.faults
        self.send(command, **parameters)
        self.run(_NOTE_FAULTS + self._script)


class Expectation:
    def __init__(self, locator):
        self._wait = locator.wait

    def to_have_text(self, text):
        texts = text if isinstance(text, list) else [text]
        self._wait("all.map((each) => tidy(each.textContent))", texts.__eq__)

    def to_contain_text(self, text):
        self._wait("it?.textContent", lambda seen: text in (seen or ""))

    def to_have_attribute(self, name, value):
        self._wait(f"it?.getAttribute('{name}')", lambda seen: seen == value)

    def to_be_visible(self):
        self._wait("it?.checkVisibility()")

    def to_be_enabled(self):
        self._wait("it && enabled(it)")

    def to_be_focused(self):
        self._wait("it === document.activeElement")
