// A phone: shows its PhonePage (views.py), and sends back taps (phone.py).

import { join } from "../shared/join.js";
import { word } from "../shared/words.js";
import { keep, make, part, setAttribute, setText } from "../shared/dom.js";
import { stage } from "../shared/stage.js";
import { showGroups } from "./controls.js";
import { changingControls, justVacated, tappedTwice } from "./slips.js";

const NEW_FOR_TAPS = 4;
const NEWS_BUZZ = [120, 80, 120];
const REFUSAL_MS = 5000;

// The box sends this page in answer to a code that it has refused.
const refused = location.pathname === "/play" ? undefined : refusedWith();
history.replaceState(null, "", "/play");

const showStage = stage(part("stage"));
const sheet = part("sheet");
const send = join("/_/play", {
  show: (next, fresh) => changingControls(() => show(next, fresh)),
  lost: close,
  refused,
});

let state;
let opened = {}; // what the sheet holds: the groups of a `place`, or the one with this `name`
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
  showStage(view.stage);
  showGroups(part("groups"), placed("main"), tap);
  keep(part("tray"), placed("tray"), (group) => group.name, drawer);
  if (state.taps !== before.taps) {
    settled?.();
    settled = undefined;
    refuse("");
  }
  if (state.notices !== before.notices) refuse(state.notice);
  showHelpButton();
  const moodChanged = view.stage.mood !== before.view.stage.mood && view.stage.mood !== "calm";
  if (newsIn(state).some((number) => !newsIn(before).includes(number))) buzz(NEWS_BUZZ);
  else if (moodChanged) buzz(60);
  showSheet();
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
  return state.view.groups.filter((group) => group.place === place);
}

function newsIn({ view }) {
  return view.groups.find(({ place }) => place === "news")?.moment ?? [];
}

function tap(group, control, value, done) {
  if (!control.stays && tappedTwice(JSON.stringify([group.name, control.name, value]))) return;
  const { ticket, taps } = state;
  const news = sheet.open ? [] : newsIn(state);
  send({ tap: [group.name, control.name], moment: group.moment, ticket, taps, value, news });
  const closes = sheet.open && (group.place === "host" ? control.last : !control.stays);
  settled = () => {
    done?.();
    if (closes) sheet.close();
  };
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

function drawer({ name }) {
  const button = make("button");
  button.setAttribute("aria-haspopup", "dialog");
  button.onclick = () => open({ place: "tray", name });
  return Object.assign(button, { show: (group) => setText(button, group.title) });
}

function open(what) {
  opened = what;
  changingControls(() => {
    sheet.showModal();
    showSheet();
  });
}

function close() {
  changingControls(() => sheet.close());
}

function showSheet() {
  const { place, name } = opened;
  const groups = placed(place).filter((group) => !name || group.name === name);
  if (place !== "more" && !groups.length) sheet.close();
  sheet.dataset.sheet = place;
  part("links").hidden = place !== "more";
  setText(part("sheet-title"), name ? (groups[0]?.title ?? "") : word(place));
  const shown = name ? groups.map((group) => ({ ...group, title: "" })) : groups;
  showGroups(part("sheet-groups"), sheet.open ? shown : [], tap);
}

for (const place of ["more", "host"]) part(place).onclick = () => open({ place });
part("help").onclick = () => {
  helped = true;
  open({ place: "help" });
  showHelpButton();
};
part("close").onclick = close;
sheet.addEventListener("close", () => {
  const back = placed("host").find(({ name }) => name === "host-back");
  if (back) tap(back, { ...back.controls[0], stays: true }); // it opens at its menu, with Undo
});
sheet.addEventListener("click", (event) => event.target === sheet && !justVacated(event) && close());
