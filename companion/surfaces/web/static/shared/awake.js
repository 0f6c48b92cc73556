// Keeps the screen on. Plain HTTP has no Wake Lock, but browsers stay awake for a live video, as
// they must in a call. This one is drawn here, and has no sound that would stop the party's music.

import { make } from "./dom.js";

const FRAME_MS = 1000;

let video;

/**
 * WebKit ignores a canvas, and stays awake only if the stream also has a video track from a caller.
 * That of a call which was never placed will do: it has ended, so the canvas is still what plays.
 */
function callersTracks() {
  try {
    const call = new RTCPeerConnection();
    const { track } = call.addTransceiver("video").receiver;
    track.stop();
    call.close();
    return [track];
  } catch (error) {
    return []; // this browser makes no calls
  }
}

/** Safe to call again and again. */
export function stayAwake() {
  if (video) return;
  video = Object.assign(make("video", "awake"), { muted: true, playsInline: true });
  video.setAttribute("aria-hidden", "true");
  const canvas = Object.assign(make("canvas"), { width: 16, height: 16 });
  if (!canvas.captureStream) return;
  const pen = canvas.getContext("2d");
  video.srcObject = new MediaStream([...canvas.captureStream().getTracks(), ...callersTracks()]);
  document.body.append(video);

  // A browser pauses it when the page is hidden, and one that is saving power wants a tap first.
  function play() {
    pen.fillRect(0, 0, canvas.width, canvas.height);
    if (video.paused && !document.hidden) video.play().catch(() => {});
  }
  setInterval(play, FRAME_MS);
  addEventListener("click", play, true);
  play();
}
