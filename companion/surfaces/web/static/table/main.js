// The TV: shows its view (tv.py), and sends only whether it is playing the sound for the room.

import { join } from "../shared/join.js";
import { word } from "../shared/words.js";
import { byPlace, keep, make, part, setText, showLines } from "../shared/dom.js";
import { stage } from "../shared/stage.js";
import { pager, shrinkToFit, shrinkToWidth } from "../shared/fit.js";
import { move, splash } from "./motion.js";
import { fitPlaces, showPlaces } from "./places.js";
import { speaker } from "./speaker.js";

const QUIET_MODULES = 3;
const LIST_PAGE_MS = 8000;
const CAPTION_PAGE_MS = 5000;
// The largest phones are 480 pixels across, and the smallest TVs 540 high.
const PHONE_SIZED = Math.min(screen.width, screen.height) < 500;

const showStage = stage(part("stage"));
const sound = speaker(part("sound"), (sounding) => send({ sound: sounding && !PHONE_SIZED }));
const turnLists = pager(part("lists"), LIST_PAGE_MS, part("dots"));
const turnCaption = pager(part("caption"), CAPTION_PAGE_MS);
const splashing = splash(part("splash"), () => draw(false));
let state;
let drawn;

const send = join("/_/table", { show, lost: sound.stop });

function show(next, fresh) {
  state = next;
  sound.follow(state.cues, fresh);
  // What a splash announces waits behind it, and then makes its own entrance.
  if (!splashing(state.board.splash, fresh)) draw(fresh);
}

function draw(fresh) {
  const { board, caption } = state;
  if (caption !== part("caption").textContent) {
    setText(part("caption"), caption);
    fitCaption();
  }
  const text = JSON.stringify(board);
  if (text === drawn && !fresh) return;
  drawn = text;
  document.body.dataset.scene = board.scene;
  for (const name of ["title", "corner", "status"]) setText(part(name), board[name]);
  showStage(board.stage);
  const { cards } = board.stage;
  part("stage").classList.toggle("stacked", cards.length > 3 || cards.some(({ look }) => look === "sign"));
  showPlaces(part("places"), board.places);
  keep(part("awards"), board.awards, ({ title }) => title, award);
  part("awards").classList.toggle("many", board.awards.length > 2);
  keep(part("lists"), board.lists, byPlace, sideList);
  part("side").hidden = !board.lists.length;
  showInvitation(board.invitation);
  layOut();
  move(board, fresh);
}

function award() {
  const [title, names] = [make("small"), make("p")];
  return Object.assign(make("li", "", make("div", "text", title, names)), {
    show(each) {
      setText(title, each.title);
      setText(names, each.names);
    },
  });
}

function sideList() {
  const [title, lines] = [make("h2"), make("ul")];
  return Object.assign(make("section", "", title, lines), {
    show(each) {
      setText(title, each.title);
      showLines(lines, each.lines);
    },
  });
}

function showInvitation(invitation) {
  part("invitation").hidden = !invitation;
  if (!invitation) return;
  setText(part("address"), word("or-open", invitation));
  setText(part("code"), invitation.code);
  const canvas = part("qr");
  canvas.width = canvas.height = invitation.modules.length + 2 * QUIET_MODULES;
  const pen = canvas.getContext("2d");
  invitation.modules.forEach((row, y) => {
    [...row].forEach((module, x) => {
      if (module === "1") pen.fillRect(x + QUIET_MODULES, y + QUIET_MODULES, 1, 1);
    });
  });
}

function layOut() {
  if (!drawn) return;
  fitPlaces(part("places"));
  shrinkToWidth(part("stage").querySelector(".cards"));
  shrinkToFit(document.querySelectorAll("header p, #stage .words, #awards .text, #lists"));
  turnLists(part("lists").textContent);
}

function fitCaption() {
  shrinkToFit([part("caption")]);
  turnCaption(part("caption").textContent);
}

addEventListener("resize", layOut);
addEventListener("resize", fitCaption);
