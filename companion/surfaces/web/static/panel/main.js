// Joins the start page and the box's parts to their feed (virtual_panel.py).

import { boxStatus } from "../shared/status.js";
import { part, setText } from "../shared/dom.js";
import { link } from "../shared/link.js";
import { useWords, word } from "../shared/words.js";
import { buzzer } from "./buzzer.js";
import { keys } from "./keys.js";
import { oled } from "./oled.js";
import "./settings.js";
import { startPage } from "./start.js";

const buttons = [...document.querySelectorAll("#box [data-key]")];
const seats = buttons.filter((button) => button.dataset.colour);

const showStatus = boxStatus({
  captions: part("captions"),
  number: part("number"),
  warnings: part("warnings"),
});
const display = oled(part("oled"));
const sounder = buzzer(part("buzzer"));
const send = link("/_/panel", { show, lost });
const keypad = keys(buttons, send);
const showStart = startPage(send);

let colours = [];
let wording;

function show(state, fresh) {
  if (wording !== JSON.stringify(state.words)) reword(state);
  setLink(state.box ? "virtual" : "real");
  showStatus(state, fresh);
  if (state.start) showStart(state.start);
  if (!state.box) return;
  display.show(state.box);
  sounder.show(state.box, fresh);
  showLights(state.box.lights);
  // The display changes every second of a count, and a screen reader would talk over it.
  part("words").setAttribute("aria-live", state.number === null ? "polite" : "off");
  setText(part("words"), state.screen);
}

function reword(state) {
  wording = JSON.stringify(state.words);
  colours = state.colours;
  useWords(state);
  part("buzzer").title = word("mute");
  seats.forEach((button, index) => setText(button.lastElementChild, colours[index]));
}

function lost() {
  setLink("lost");
  display.clear();
  sounder.stop();
  showLights([]);
  setText(part("words"), "");
  setText(part("number"), "");
}

function setLink(name) {
  setText(part("status"), { virtual: "", real: word("real"), lost: word("lost") }[name]);
  if (document.body.dataset.link === name) return;
  document.body.dataset.link = name;
  keypad.enable(name === "virtual");
  part("start").inert = name === "lost";
  if (name !== "lost") part("box").hidden = part("legend").hidden = name === "real";
}

function showLights(lit) {
  seats.forEach((button, index) => {
    const on = lit.includes(index + 1);
    button.classList.toggle("lit", on);
    const seat = { n: index + 1, colour: colours[index] };
    button.ariaLabel = on ? word("seat-lit", seat) : word("seat", seat);
  });
}
