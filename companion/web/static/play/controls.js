// Groups of buttons and fields. `tap(group, control, value, done)` sends one to the box.

import { keep, make, setAttribute, setText, showLines } from "../shared/dom.js";
import { card } from "../shared/stage.js";
import { showName } from "./names.js";
import { shares } from "./shares.js";

const ARMED_MS = 4000;
const NO_SLIP_MS = 400;
const KINDS = { button, field, shares };

export function showGroups(parent, groups, tap) {
  keep(parent, groups, (group) => group.name, () => section(tap));
}

function section(tap) {
  let group;
  const title = make("h2");
  const lines = make("ul", "lines");
  const controls = make("div", "controls");
  const element = make("section", "", title, lines, controls);
  // A new moment gets new buttons, so a thumb that came down on the old ones lifts off nothing.
  const keyOf = ({ kind, name }) => `${kind} ${name} ${kind === "field" ? "" : group.moment}`;
  const build = (control) => KINDS[control.kind]((...what) => tap(group, control, ...what));

  element.show = (shown) => {
    const focused = [...controls.children].indexOf(document.activeElement);
    group = shown;
    setText(title, group.title);
    title.hidden = !group.title;
    showLines(lines, group.lines);
    lines.hidden = !group.lines.length;
    controls.dataset.columns = group.controls.length > 1 ? group.columns : 1;
    controls.style.setProperty("--columns", controls.dataset.columns);
    keep(controls, group.controls, keyOf, build);
    controls.children[focused]?.focus();
  };
  return element;
}

function button(send) {
  let control;
  let armedAt = null;
  const label = make("bdi");
  const note = make("small");
  const face = card();
  const element = make("button");

  element.show = (shown = control) => {
    if (!control) element.append(...(shown.card ? [face] : [label, note]));
    control = shown;
    if (control.card) face.show({ ...control.card, name: control.label });
    showName(label, armedAt === null ? control.label : control.confirm);
    setText(note, control.note);
    element.className = control.card ? "face" : control.strong ? "strong" : "";
    element.classList.toggle("armed", armedAt !== null);
    setAttribute(element, "data-colour", control.player?.colour ?? null);
    setAttribute(element, "aria-pressed", control.chosen);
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
