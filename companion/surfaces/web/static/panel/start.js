// The start page: shows what the box is asking (start_page.py), and sends back clicks.

import { showGroups } from "../play/controls.js";
import { changingControls, tappedTwice } from "../play/slips.js";
import { byPlace, keep, make, part, setAttribute, setText, showLines } from "../shared/dom.js";
import { card, stage } from "../shared/stage.js";
import { word } from "../shared/words.js";
import { wordsField } from "./typing.js";

const NO_CARD = { face: "", name: "", look: "empty", over: "" };
const HEADLESS = { title: "", cards: [], code: [], lines: [] };

/** Returns a function that shows a view. */
export function startPage(send) {
  const showStage = stage(part("stage"));
  let view;
  let shown;
  let taken; // called when the box has taken the latest click

  function click(_, control, value, done) {
    if (!control.again && tappedTwice(JSON.stringify([control.name, value]))) return;
    send({ click: control.name, moment: view.moment, value });
    taken = done;
  }

  function show(before) {
    const { group, places, picking_places: picking } = view;
    const field = wordsField();
    // Back is in the tray, and a flip's seats are their own buttons.
    const controls = group.controls.filter(({ name, player }) => name !== "back" && !(picking && player));
    part("links").hidden = part("start").hidden = false;
    part("rules").hidden = !view.playing;
    part("stage").hidden = !view.stage;
    if (view.stage) showStage(view.stage);
    else document.body.dataset.mood = "calm";
    keep(part("places"), places, ({ player }) => `${picking} ${player.id}`, () => place(picking && click));
    part("places").classList.toggle("many", places.length > 6);
    setText(part("typing"), view.typing);
    showGroups(part("groups"), [{ ...group, controls }], click);
    keep(part("lists"), view.lists, byPlace, list);
    showGroups(part("tray"), [{ ...HEADLESS, name: "tray", controls: view.tray }], click);
    setText(part("passing"), view.notice?.lines.join(" · ") ?? "");
    part("passing").className = view.notice?.look ?? "";
    if (view.clicks !== before?.clicks) taken?.();
    if (group.sheet !== before?.group.sheet) part("ask").scrollTop = 0;
    if (wordsField() !== field) wordsField()?.focus({ preventScroll: true });
  }

  for (const button of document.querySelectorAll("[data-menu]")) {
    button.onclick = () => {
      changingControls(() => part("settings").close(), true);
      click(null, { name: `menu ${button.dataset.menu}` });
    };
  }

  return (next) => {
    const [before, text] = [view, JSON.stringify(next)];
    if (text === shown) return;
    [view, shown] = [next, text];
    changingControls(() => show(before), view.clicks !== before?.clicks);
  };
}

/** An award, or what stands in the game, such as its decrees. */
function list() {
  const [title, lines] = [make("h2"), make("ul")];
  const show = (shown) => {
    setText(title, shown.title);
    showLines(lines, shown.lines);
  };
  return Object.assign(make("section", "", title, lines), { show });
}

/** A player, with their card if they have one. It is a button if there is a `click`. */
function place(click) {
  const [face, name, note, tokens] = [card(), make("bdi"), make("small"), make("span", "tokens")];
  const element = make(click ? "button" : "div", "place", face, name, note, tokens);
  element.show = (shown) => {
    element.dataset.colour = shown.player.colour;
    element.classList.toggle("current", shown.lit);
    element.classList.toggle("faded", shown.faded);
    face.hidden = !(click || shown.card);
    face.show(shown.card ?? NO_CARD);
    setAttribute(face, "aria-hidden", shown.card ? null : "true");
    setText(name, shown.player.name);
    setText(note, shown.status || shown.badge);
    setText(tokens, shown.tokens ? String(shown.tokens) : "");
    tokens.title = word("tokens", { n: shown.tokens });
    if (!click) return;
    element.ariaPressed = shown.lit;
    element.onclick = () => click(null, { name: `player ${shown.player.id}` });
  };
  return element;
}
