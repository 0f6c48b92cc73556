// Groups of buttons and fields. `tap(group, control, value, done)` sends one to the box.

import { byPlace, keep, make, setAttribute, setText, showLines } from "../shared/dom.js";
import { card } from "../shared/stage.js";

const ARMED_MS = 4000;
const NO_SLIP_MS = 400;
const SHORT = 8; // a longer label is set smaller
const QUIET_MODULES = 4;
const KINDS = { button, field };

export function showGroups(parent, groups, tap) {
  keep(parent, groups, (group) => group.name, () => section(tap));
}

function section(tap) {
  let group;
  const title = make("h2");
  const cards = make("div", "cards");
  const code = make("canvas", "qr");
  const lines = make("ul", "lines");
  const controls = make("div", "controls");
  const element = make("section", "", title, cards, code, lines, controls);
  // A new question gets new controls, so a thumb that came down on the old ones lifts off nothing.
  const keyOf = ({ kind, name }) => `${kind} ${name} ${group.sheet}`;
  const build = (control) => KINDS[control.kind]((...what) => tap(group, control, ...what));

  element.show = (shown) => {
    const focused = [...controls.children].indexOf(document.activeElement);
    group = shown;
    setText(title, group.title);
    title.hidden = !group.title;
    keep(cards, group.cards, byPlace, card);
    cards.hidden = !group.cards.length;
    drawCode(code, group.code);
    showLines(lines, group.lines);
    lines.hidden = !group.lines.length;
    keep(controls, group.controls, keyOf, build);
    group.controls.forEach(({ across = 1, player }, place) => {
      const [element, before] = [controls.children[place], group.controls[place - 1]];
      element.dataset.across = across;
      element.classList.toggle("first", across !== before?.across || !player !== !before.player);
    });
    controls.children[focused]?.focus({ preventScroll: true });
  };
  return element;
}

function drawCode(canvas, modules) {
  canvas.hidden = !modules.length;
  if (canvas.hidden) return;
  canvas.width = canvas.height = modules.length + 2 * QUIET_MODULES;
  const pen = canvas.getContext("2d");
  modules.forEach((row, y) => {
    [...row].forEach((dark, x) => dark === "1" && pen.fillRect(x + QUIET_MODULES, y + QUIET_MODULES, 1, 1));
  });
}

function button(send) {
  let control;
  let armedAt = null;
  const label = make("bdi");
  const note = make("small");
  const about = make("small", "about");
  const face = card();
  const element = make("button");

  element.show = (shown = control) => {
    if (!control) element.append(...(shown.card ? [face] : [label, note, about]));
    control = shown;
    if (control.card) face.show({ ...control.card, name: control.label });
    setText(label, armedAt === null ? control.label : control.confirm);
    label.classList.toggle("long", control.label.length > SHORT);
    setText(note, control.note ?? "");
    setText(about, control.about ?? "");
    element.classList.toggle("face", Boolean(control.card));
    element.classList.toggle("strong", Boolean(control.strong));
    element.classList.toggle("explained", Boolean(control.about));
    element.classList.toggle("armed", armedAt !== null);
    setAttribute(element, "data-colour", control.player?.colour ?? null);
    setAttribute(element, "aria-pressed", control.chosen ?? null);
    setAttribute(element, "aria-live", control.confirm ? "polite" : null);
  };

  function arm(at) {
    armedAt = at;
    element.show();
  }

  element.onclick = () => {
    const now = performance.now();
    if (!control.confirm) {
      send();
    } else if (armedAt === null) {
      arm(now);
      setTimeout(() => armedAt === now && arm(null), ARMED_MS);
    } else if (now - armedAt > NO_SLIP_MS) {
      arm(null);
      send();
    }
  };
  return element;
}

function field(send) {
  const caption = make("span");
  const input = Object.assign(make("input"), { required: true, autocomplete: "off", dir: "auto" });
  const submit = make("button", "strong");
  const form = make("form", "field", make("label", "", caption, input), submit);
  form.show = (control) => {
    setText(caption, control.label);
    setText(submit, control.send);
    input.maxLength = control.longest;
    input.inputMode = control.digits ? "numeric" : "text";
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    send(input.value, () => form.reset()); // what is refused stays, to be mended
  };
  return form;
}
