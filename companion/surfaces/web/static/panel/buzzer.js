// The buzzer, seen and heard. Clicking it mutes it.

import { word } from "../shared/words.js";

const HERTZ = 2000;
const LOUDNESS = 0.04;
const SHORTEST_MS = 60;

export function buzzer(button) {
  let audio;
  let tone;
  let buzzes = 0;
  let buzzing = false;
  let shortest; // a timer, while a buzz is still too short to have been noticed
  let muted = false;

  // A browser lets a page make sound only once somebody has touched it. Opening the device can
  // stall the page, so it comes before the first key goes down: after, it would make that a hold.
  function wake() {
    audio ??= new AudioContext();
    audio.resume();
  }
  for (const type of ["pointerdown", "touchend", "keydown", "click"]) {
    addEventListener(type, wake, { capture: true });
  }

  button.addEventListener("click", () => {
    muted = !muted;
    button.ariaPressed = muted;
    const label = button.firstElementChild;
    label.dataset.word = muted ? "muted" : "buzzer";
    label.textContent = muted ? word("muted") : word("buzzer");
    update();
  });

  function update() {
    const on = buzzing || shortest !== undefined;
    button.classList.toggle("sounding", on);
    if (on && !muted && audio) {
      tone ??= startTone(audio);
    } else {
      tone?.stop();
      tone = undefined;
    }
  }

  return {
    show(box, fresh) {
      if (box.buzzes !== buzzes && !fresh) {
        clearTimeout(shortest);
        shortest = setTimeout(() => {
          shortest = undefined;
          update();
        }, SHORTEST_MS);
      }
      ({ buzzes, buzzing } = box);
      update();
    },
    stop() {
      buzzing = false;
      update();
    },
  };
}

function startTone(audio) {
  const tone = new OscillatorNode(audio, { type: "square", frequency: HERTZ });
  tone.connect(new GainNode(audio, { gain: LOUDNESS })).connect(audio.destination);
  tone.start();
  return tone;
}
