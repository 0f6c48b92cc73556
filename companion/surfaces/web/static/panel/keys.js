// Mouse, touch, keyboard and screen reader, turned into keys that go down and come up.

import { isTyping } from "./typing.js";

/** A button's keys on the keyboard are those in its `aria-keyshortcuts`. */
export function keys(buttons, send) {
  const shortcuts = new Map(
    buttons.flatMap((button) =>
      button
        .getAttribute("aria-keyshortcuts")
        .split(" ")
        .map((name) => [name.toLowerCase(), button]),
    ),
  );
  const held = new Map(); // by the pointer or keyboard key that holds it
  let enabled = false;
  let pointedAt;

  function press(holder, button) {
    if (!enabled) return;
    release(holder);
    held.set(holder, button);
    button.classList.add("down");
    send({ down: button.dataset.key });
  }

  function release(holder) {
    const button = held.get(holder);
    held.delete(holder);
    if (!button || [...held.values()].includes(button)) return;
    button.classList.remove("down");
    send({ up: button.dataset.key });
  }

  const releaseAll = () => [...held.keys()].forEach(release);

  function buttonFor(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
    // Somebody who has tabbed to a button expects Enter and Space to work that one.
    if (["Enter", " "].includes(event.key) && event.target.matches("button, a")) {
      return buttons.find((button) => button === event.target);
    }
    return shortcuts.get(shortcutName(event));
  }

  for (const button of buttons) {
    button.title = button.getAttribute("aria-keyshortcuts").replaceAll(" ", ", ");
    button.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      pointedAt = button;
      press(event.pointerId, button);
    });
    // A screen reader or voice control may click with no pointer at all.
    button.addEventListener("click", (event) => {
      if (event.detail === 0 && pointedAt !== button) {
        press("click", button);
        release("click");
      }
      pointedAt = undefined;
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch
  }
  // A click leaves the focus on no button, so that Enter is still GO afterwards.
  addEventListener("mousedown", (event) => {
    if (!event.target.closest("button, a")) return;
    event.preventDefault();
    if (!document.activeElement.matches("input")) document.activeElement.blur();
  });
  addEventListener("pointerup", (event) => release(event.pointerId));
  addEventListener("pointercancel", (event) => release(event.pointerId));

  addEventListener("keydown", (event) => {
    const button = !isTyping(event) && enabled && buttonFor(event);
    if (!button) return;
    event.preventDefault();
    if (!event.repeat) press(event.code, button);
  });
  addEventListener("keyup", (event) => {
    if (held.has(event.code)) event.preventDefault();
    release(event.code);
  });
  // The key will come up in some other window, where we cannot hear it.
  addEventListener("blur", releaseAll);
  addEventListener("pagehide", releaseAll);

  return {
    enable(on) {
      enabled = on;
      if (!on) releaseAll();
      for (const button of buttons) button.ariaDisabled = !on;
    },
  };
}

function shortcutName({ key, code }) {
  if (key === "+") return "plus";
  if (key === " ") return "space";
  // What Shift makes of a digit depends on the layout; on a French one it is the other way round.
  if (/^Digit\d$/.test(code) && !/^\d$/.test(key)) return `shift+${code.at(-1)}`;
  return key.toLowerCase();
}
