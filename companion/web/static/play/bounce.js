// A double tap. The box answers the first half so quickly that the second would be a new tap, on
// whatever has come up under the thumb.

const BOUNCE_MS = 600;
const SAME_SPOT_PX = 24;

let spot = null; // where the latest press came down, or null if it was a key
let last = { at: -Infinity };

addEventListener("pointerdown", ({ clientX: x, clientY: y }) => (spot = { x, y }), true);
addEventListener("keydown", pressed, true);

function pressed({ key }) {
  spot = null;
  if (key !== "Enter" && key !== " ") last = { at: -Infinity }; // they have moved on, or typed
}

export function bounced() {
  const apart = spot && last.spot ? Math.hypot(spot.x - last.spot.x, spot.y - last.spot.y) : 0;
  if (performance.now() - last.at < BOUNCE_MS && apart < SAME_SPOT_PX) return true;
  last = { at: performance.now(), spot };
  return false;
}
