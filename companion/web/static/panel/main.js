// The virtual panel: joins the box's parts to its feed (virtual_panel.py).

import { boxStatus } from "../shared/status.js";
import { part, setText } from "../shared/dom.js";
import { link } from "../shared/link.js";
import { buzzer } from "./buzzer.js";
import { keys } from "./keys.js";
import { oled } from "./oled.js";

const STATUS = {
  virtual: "",
  real: "The box's own keys are in use, so there are none here. This page shows what it says.",
  lost: "The box is not answering. This page will carry on as soon as it is back.",
};

const buttons = [...document.querySelectorAll("[data-key]")];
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

function show(state, fresh) {
  setLink(state.box ? "virtual" : "real");
  showStatus(state, fresh);
  if (!state.box) return;
  display.show(state.box);
  sounder.show(state.box, fresh);
  showLights(state.box.lights);
  // The display changes every second of a count, and a screen reader would talk over it.
  part("words").setAttribute("aria-live", state.number === null ? "polite" : "off");
  setText(part("words"), state.screen);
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
  if (document.body.dataset.link === name) return;
  document.body.dataset.link = name;
  setText(part("status"), STATUS[name]);
  keypad.enable(name === "virtual");
  if (name !== "lost") part("box").hidden = part("legend").hidden = name === "real";
}

function showLights(lit) {
  seats.forEach((button, index) => {
    const on = lit.includes(index + 1);
    button.classList.toggle("lit", on);
    button.ariaLabel = `Seat ${index + 1}, ${button.dataset.colour}${on ? ", lit" : ""}`;
  });
}
