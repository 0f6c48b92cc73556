// Taps that were meant for something else: for a control that has just gone, or twice for one.

const STEADY_MS = 800;
const DOUBLE_TAP_MS = 600;
const TOUCHING_PX = 8;
const THUMB_PX = 24;

let vacated = []; // where controls were until a moment ago: { control, box, until }
const unsteady = new Map(); // a control that has come to such a place, and until when it waits
let last = { at: -Infinity };
let tapped; // the latest control, and where on it the thumb came down
let thumb;

/**
 * Run something that may add, move or cover controls. Each that takes another's place then waits.
 * A change that was `asked` for surprises nobody, so then only the spot that was tapped waits.
 */
export function changingControls(change, asked = false) {
  const before = [...layout()].filter(([control]) => !asked || control === tapped);
  change();
  const now = performance.now();
  const after = layout();
  vacated = vacated.filter(({ until }) => until > now);
  for (const [control, box] of before) {
    const stays = after.has(control) && apart(after.get(control), box) < TOUCHING_PX;
    if (!stays) vacated.push({ control, box: asked ? around(thumb, box) : box, until: now + STEADY_MS });
  }
  const wasIdle = !unsteady.size;
  for (const [control, box] of after) {
    const others = vacated.filter((old) => old.control !== control && overlap(old.box, box));
    if (!others.length) continue;
    unsteady.set(control, Math.max(...others.map(({ until }) => until)));
    control.setAttribute("aria-disabled", "true");
  }
  if (wasIdle && unsteady.size) requestAnimationFrame(release);
}

/** Whether a tap here would be for a control that has only just gone. */
export function justVacated({ clientX: x, clientY: y }) {
  const spot = { left: x - TOUCHING_PX, right: x + TOUCHING_PX, top: y - TOUCHING_PX, bottom: y + TOUCHING_PX };
  return vacated.some(({ box, until }) => until > performance.now() && overlap(box, spot));
}

/** Whether this is the second half of a double tap on one control. */
export function tappedTwice(what) {
  const now = performance.now();
  if (what === last.what && now - last.at < DOUBLE_TAP_MS) return true;
  last = { what, at: now };
  return false;
}

function layout() {
  const top = document.querySelector("dialog[open]") ?? document.body;
  const boxes = [...top.querySelectorAll("button, a")].map((it) => [it, it.getBoundingClientRect()]);
  return new Map(boxes.filter(([, box]) => box.width));
}

/** A key press has no place of its own, so it stands for the whole `box`. */
function around({ detail, clientX: x, clientY: y }, box) {
  return detail ? { left: x - THUMB_PX, right: x + THUMB_PX, top: y - THUMB_PX, bottom: y + THUMB_PX } : box;
}

function apart(one, other) {
  return Math.hypot(one.left - other.left, one.top - other.top);
}

function overlap(one, other) {
  const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return across >= TOUCHING_PX && down >= TOUCHING_PX;
}

function release() {
  for (const [control, until] of unsteady) {
    if (until > performance.now()) continue;
    unsteady.delete(control);
    control.removeAttribute("aria-disabled");
  }
  if (unsteady.size) requestAnimationFrame(release);
}

function ignore(event) {
  const control = event.target.closest("button, a");
  if (!(unsteady.get(control) > performance.now())) {
    [tapped, thumb] = [control, event];
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  // So that somebody who meant it taps again.
  control.animate({ translate: ["0", "-6px", "6px", "0"] }, 200);
  navigator.vibrate?.([20, 40, 20]);
}

addEventListener("click", ignore, true);
