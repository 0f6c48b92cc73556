// The scoreboard: shows a Board (views.py), and sends nothing.

import { join } from "../shared/join.js";
import { word } from "../shared/words.js";
import { byPlace, keep, make, part, setText, showLines } from "../shared/dom.js";
import { stage } from "../shared/stage.js";
import { pager, shrinkToFit } from "./fit.js";
import { showPlaces } from "./places.js";
import { speaker } from "./speaker.js";

const QUIET_MODULES = 3;
const LIST_PAGE_MS = 8000;
const CAPTION_PAGE_MS = 5000;

const showStage = stage(part("stage"));
const sound = speaker(part("sound"));
const turnLists = pager(part("lists"), LIST_PAGE_MS, part("dots"));
const turnCaption = pager(part("caption"), CAPTION_PAGE_MS);
let shown;
let lists;

join("/_/table", { show, lost: sound.stop });

function show({ board, caption, cues }, fresh) {
  sound.follow(cues, fresh);
  const text = JSON.stringify([board, caption]);
  if (text === shown && !fresh) return;
  shown = text;
  lists = board.lists;
  setText(part("caption"), caption);
  for (const name of ["title", "corner", "status"]) setText(part(name), board[name]);
  showStage(board.stage);
  showPlaces(part("places"), board.places);
  keep(part("lists"), lists, byPlace, sideList);
  showInvitation(board.invitation);
  document.body.classList.toggle("inviting", board.inviting);
  document.body.classList.toggle("with-lists", lists.length > 0);
  part("side").hidden = !lists.length;
  layOut();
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
  shrinkToFit(document.querySelectorAll("header p, #stage .words, #lists, #caption, #places .text"));
  turnLists(JSON.stringify(lists));
  turnCaption(part("caption").textContent);
}

addEventListener("resize", layOut);
