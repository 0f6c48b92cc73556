// A phone: shows its page (pages.py), and sends back taps (open_pages.py).

import { join } from "../shared/join.js";
import { word } from "../shared/words.js";
import { keep, make, part, setAttribute, setText } from "../shared/dom.js";
import { shrinkToFit } from "../shared/fit.js";
import { stage } from "../shared/stage.js";
import { showGroups } from "./controls.js";
import { limitGroup, setLimit, withinLimit } from "./limit.js";
import { changingControls, justVacated, tappedTwice } from "./slips.js";

const NEW_FOR_TAPS = 4;
const NEWS_BUZZ = [120, 80, 120];
const STOP_BUZZ = 400;
const REFUSAL_MS = 5000;
const SMALLEST_REM = { me: 0.85, name: 0.62, stage: 0.85 };

// The box sends this page in answer to a code that it has refused.
const refused = location.pathname === "/play" ? undefined : refusedWith();
history.replaceState(null, "", "/play");

const showStage = stage(part("stage"));
const sheet = part("sheet");
const send = join("/_/play", {
  show: (next, fresh) => changingControls(() => show(next, fresh), !fresh && next.taps !== state.taps),
  lost: close,
  refused,
});

let state;
let opened = {}; // what the sheet holds: the groups of a `place`, or only the one with this `name`
let settled; // called when the box has taken the latest tap
let fading;
let helped = false;

function refusedWith() {
  return performance.getEntriesByType("navigation")[0]?.responseStatus === 429 ? 429 : 403;
}

function show(next, fresh) {
  const before = fresh ? next : state;
  state = next;
  const { me, view } = state;
  setAttribute(document.body, "data-colour", me?.colour ?? null);
  setText(part("me"), me?.name ?? word("product"));
  setText(part("badge"), view.badge);
  setText(part("hand"), view.hand);
  part("host").hidden = !placed("host").length;
  showGroups(part("news"), placed("news"), tap);
  setText(part("status"), state.status);
  const [own, was] = [withinLimit(view), withinLimit(before.view)];
  showStage(own);
  showGroups(part("groups"), placed("main"), tap);
  document.body.classList.toggle("crowded", placed("main").flatMap((group) => group.controls).length > 2);
  keep(part("tray"), placed("tray"), byName, drawer);
  if (state.taps !== before.taps) {
    settled?.();
    settled = undefined;
    refuse("");
  }
  const called = view.stage.mood === "warm" && before.view.stage.mood !== "warm";
  if (state.finished !== before.finished || (called && opened.place === "help")) sheet.close();
  if (state.notices !== before.notices) refuse(state.notice);
  showHelpButton();
  const moodChanged = view.stage.mood !== before.view.stage.mood && view.stage.mood !== "calm";
  if (newsIn(state).some((number) => !newsIn(before).includes(number))) buzz(NEWS_BUZZ);
  else if (own.stop && !was.stop) buzz(STOP_BUZZ);
  else if (moodChanged) buzz(60);
  fit();
  showSheet();
}

/** Long names are set smaller. If a button is still off the screen, the rest makes room. */
function fit() {
  const { classList } = document.body;
  classList.remove("name-above", "tight");
  shrinkToFit([part("me")], SMALLEST_REM.me);
  if (classList.toggle("name-above", part("me").matches(".smallest"))) shrinkToFit([part("me")], SMALLEST_REM.me);
  fitNames(part("groups"));
  classList.toggle("tight", document.documentElement.scrollHeight > innerHeight);
  shrinkToFit([part("stage").querySelector(".words")], SMALLEST_REM.stage);
}

function fitNames(groups) {
  shrinkToFit(groups.querySelectorAll("[data-colour] > :is(bdi, small)"), SMALLEST_REM.name);
}

/** It asks in words until the player has opened it or has made a few moves. */
function showHelpButton() {
  const button = part("help");
  const newHere = !helped && state.taps < NEW_FOR_TAPS && !state.view.badge && part("host").hidden;
  button.hidden = !placed("help").length;
  setText(button, newHere ? word("new-here") : "?");
  setAttribute(button, "aria-label", newHere ? null : word("help"));
}

function placed(place) {
  const groups = [...state.view.groups, ...(state.me ? [limitGroup()] : [])];
  return groups.filter((group) => group.place === place);
}

function byName(group) {
  return group.name;
}

function newsIn({ view }) {
  return view.groups.find(({ place }) => place === "news")?.moment ?? [];
}

function tap(group, control, value, done) {
  if (group.local) {
    setLimit(control.name);
    return show(state, true);
  }
  if (!control.again && tappedTwice(JSON.stringify([group.name, control.name, value]))) return;
  const { ticket, taps } = state;
  const news = sheet.open ? [] : newsIn(state);
  send({ tap: [group.name, control.name], moment: group.moment, ticket, taps, value, news });
  settled = done;
}

function refuse(text) {
  const [here, elsewhere] = sheet.open ? ["sheet-refusal", "refusal"] : ["refusal", "sheet-refusal"];
  part(here).textContent = text;
  setText(part(elsewhere), "");
  clearTimeout(fading);
  if (text) fading = setTimeout(refuse, REFUSAL_MS, "");
}

function buzz(pattern) {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

function drawer({ place, name }) {
  const button = make("button");
  button.setAttribute("aria-haspopup", "dialog");
  button.onclick = () => open({ place, name });
  return Object.assign(button, { show: (group) => setText(button, group.opener) });
}

function open(what) {
  opened = what;
  changingControls(() => {
    if (!sheet.open) sheet.showModal();
    showSheet();
  }, true);
}

function close() {
  changingControls(() => sheet.close(), true);
}

/** A dialogue that has led somewhere has the sheet to itself, with its title and Back on top. */
function showSheet() {
  const { place, name } = opened;
  const all = placed(place);
  const only = all.find((group) => (name ? group.name === name : group.controls.some(isBack)));
  if (name ? !only : place !== "more" && !all.length) sheet.close();
  const behindButtons = only || place !== "more" ? [] : all.filter((group) => group.opener);
  const groups = only
    ? [{ ...only, title: "", controls: only.controls.filter((control) => !isBack(control)) }]
    : all.filter((group) => !behindButtons.includes(group));
  const back = only?.controls.find(isBack);
  if (sheet.dataset.showing !== `${only?.sheet}`) sheet.scrollTop = 0;
  Object.assign(sheet.dataset, { place, showing: only?.sheet });
  setText(part("sheet-title"), only?.title || word(place));
  part("back").hidden = !(back || (name && place === "more"));
  part("back").onclick = () => (back ? tap(only, back) : open({ place }));
  part("links").hidden = Boolean(only) || !["more", "host"].includes(place);
  showGroups(part("sheet-groups"), sheet.open ? groups : [], tap);
  fitNames(part("sheet-groups"));
  keep(part("drawers"), sheet.open ? behindButtons : [], byName, drawer);
}

function isBack(control) {
  return control.name === "back";
}

for (const place of ["more", "host"]) part(place).onclick = () => open({ place });
part("help").onclick = () => {
  helped = true;
  open({ place: "help" });
  showHelpButton();
};
addEventListener("resize", fit);
part("close").onclick = close;
sheet.addEventListener("close", () => {
  const begun = placed(opened.place).filter((group) => group.begun);
  for (const group of begun) tap(group, { name: "close", again: true }); // to open at its start
});
sheet.addEventListener("click", (event) => event.target === sheet && !justVacated(event) && close());
