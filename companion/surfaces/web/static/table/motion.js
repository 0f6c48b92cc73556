// What moves on the TV: cards that turn or fly to the stage, flights between places, and a splash.
// A scene's own entrance is in scenes.css. Nothing is told by motion alone.

import { make, part, setChildren } from "../shared/dom.js";
import { card } from "../shared/stage.js";
import { shrinkToFit } from "../shared/fit.js";

const TURN_MS = 260;
const TO_STAGE_MS = 520;
const FLIGHT_MS = 1400;
const APART_MS = 90;
const SPLASH_MS = 1800;
const SPRING = "cubic-bezier(0.2, 0.9, 0.3, 1.15)";

const still = matchMedia("(prefers-reduced-motion: reduce)");
const faces = new WeakMap(); // what each card's element last showed
const flown = new Set();
let before = { stage: {} };

const placeOf = (player) => part("places").querySelector(`li[data-key="${player.id}"]`);

/** Null if it is not in view. */
function middle(element) {
  const box = element && element.getBoundingClientRect();
  return box && box.width ? { x: box.left + box.width / 2, y: box.top + box.height / 2 } : null;
}

/** Call it when a board has been laid out. What a `fresh` page finds is not news, and stays put. */
export function move(board, fresh) {
  const moving = !fresh && !still.matches;
  const changed = (element, shown) => {
    const [was, is] = [faces.get(element), shown && `${shown.face} ${shown.look}`];
    faces.set(element, is);
    return moving && is && is !== was;
  };

  for (const { player, card: shown } of board.places) {
    const element = placeOf(player).querySelector(".card");
    if (changed(element, shown)) turn(element);
  }
  let arriving = 0;
  [...part("stage").querySelectorAll(".card")].forEach((element, place) => {
    const shown = board.stage.cards[place];
    if (shown.from) element.dataset.colour = shown.from.colour;
    if (changed(element, shown)) arrive(element, shown, APART_MS * arriving++);
  });
  const flights = board.flights.filter(({ id }) => !flown.has(id));
  for (const { id } of flights) flown.add(id);
  if (flights.length || board.scene !== before.scene) setChildren(part("flights"), []);
  if (moving) flights.forEach(fly);
  const [number, was] = [board, before].map(({ stage }) => stage.dial && stage.dial.number);
  if (moving && number && number !== was) bump(part("stage").querySelector(".dial span"));
  before = board;
}

function turn(element, delay = 0) {
  const transform = ["perspective(30em) rotateY(90deg) scale(1.25)", "perspective(30em)"];
  element.animate({ transform }, { duration: TURN_MS, delay, easing: "ease-out", fill: "backwards" });
}

function bump(element, by = 1.2) {
  element.animate({ transform: [`scale(${by})`, "none"] }, { duration: TURN_MS, easing: "ease-out" });
}

function arrive(element, { from, look }, delay) {
  const [start, end] = [from && middle(placeOf(from)), middle(element)];
  const timing = { duration: TO_STAGE_MS, delay, easing: SPRING, fill: "backwards" };
  if (start && end) {
    const away = `translate(${start.x - end.x}px, ${start.y - end.y}px) rotate(-20deg) scale(0.6)`;
    element.animate({ transform: [away, "none"] }, timing);
  } else if (look === "sign" || look.startsWith("icon-")) {
    element.animate({ transform: ["scale(0)", "none"] }, timing);
  } else {
    turn(element, delay);
  }
}

/** It rises to its own share of the stage, hangs there for the room to see, and drops on its taker. */
function fly({ card: shown, giver, taker, label }, place, { length }) {
  const [stage, end] = [middle(part("stage")), middle(placeOf(taker))];
  if (!stage || !end) return;
  const width = part("stage").clientWidth / length;
  const top = { x: stage.x + width * (place - (length - 1) / 2), y: stage.y };
  const start = (giver && middle(placeOf(giver))) || top;
  const face = card();
  face.show(shown);
  const route = giver ? `${giver.name} → ${taker.name}` : taker.name;
  const element = make("div", "", make("div", "", face, label), make("p", "", route));
  part("flights").append(element);
  const size = Math.min(1, width / element.offsetWidth);
  const at = ({ x, y }, by) => `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${by * size})`;
  const path = [
    { transform: at(start, 0.2), opacity: 1, easing: "ease-out" },
    { transform: at(top, 0.95), offset: 0.25 },
    { transform: at(top, 1), offset: 0.75, easing: "ease-in" },
    { transform: at(end, 0.2), opacity: 1 },
  ];
  element.animate(path, { duration: FLIGHT_MS, delay: APART_MS * place }).onfinish = () => {
    element.remove();
    if (placeOf(taker)) bump(placeOf(taker), 1.12);
  };
}

/** Returns a function that shows each splash once, and says whether it is up. `over` follows it. */
export function splash(element, over) {
  let id;
  let timer;

  return (shown, fresh) => {
    if (shown && shown.id === id) return !element.hidden;
    if (shown) id = shown.id;
    clearTimeout(timer);
    element.hidden = !shown || fresh;
    if (element.hidden) return false;
    const [face, words] = [card(), make("div", "text", shown.caption)];
    face.show(shown.card);
    element.dataset.mood = shown.mood;
    setChildren(element, [face, words]);
    shrinkToFit([words]);
    timer = setTimeout(() => {
      element.hidden = true;
      over();
    }, SPLASH_MS);
    return true;
  };
}
