// The scoreboard: shows a Board (views.py), and sends nothing.

import { join, word } from "../shared/join.js";
import { byPlace, keep, make, part, setText, showLines } from "../shared/dom.js";
import { stage } from "../shared/stage.js";
import { showPlaces } from "./places.js";
import { speaker } from "./speaker.js";

const QUIET_MODULES = 3;
const SMALLEST = 0.45;

const showStage = stage(part("stage"));
const sound = speaker(part("sound"));
let shown;

join("/_/table", { show, lost: sound.stop });

function show({ board, caption, cues }, fresh) {
  sound.follow(cues, fresh);
  setText(part("caption"), caption);
  const text = JSON.stringify(board);
  if (text === shown && !fresh) return;
  shown = text;
  for (const name of ["title", "corner", "status"]) setText(part(name), board[name]);
  showStage(board.stage);
  showPlaces(part("places"), board.places);
  keep(part("lists"), board.lists, byPlace, sideList);
  showInvitation(board.invitation);
  document.body.classList.toggle("inviting", board.inviting);
  document.body.classList.toggle("with-lists", board.lists.length > 0);
  part("side").hidden = !board.invitation && !board.lists.length;
  fitAll();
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

/** Nobody can scroll a TV, so long names and decrees are set smaller. */
function fitAll() {
  const boxes = document.querySelectorAll("#stage .words, #lists, #places p:not(.marks)");
  const overflows = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth;
  let tight = [...boxes];
  for (let fit = 1; tight.length && fit >= SMALLEST; fit *= 0.88) {
    for (const box of tight) box.style.setProperty("--fit", fit);
    tight = tight.filter(overflows);
  }
}

addEventListener("resize", fitAll);
