// Plays what the box's speaker plays (speaker_mirror.py), in the box's own voice (tv_sound.py).

const MOST_DRIFT = 0.25;
// Hardly any lateness is made up, since the first word of a count is only so long.
const TOO_LATE = 0.3;

export function speaker(button) {
  let audio; // made at a click, since a browser allows no sound before one
  let on = false;
  const tracks = new Map(); // by kind of cue

  button.onclick = () => {
    on = !on;
    button.setAttribute("aria-pressed", on);
    audio ??= new AudioContext();
    audio.resume();
    if (!on) tracks.forEach(silence);
  };

  function silence(track) {
    track.source?.stop();
    track.source = track.due = undefined;
  }

  function stop() {
    tracks.forEach(silence);
    tracks.clear();
  }

  async function load(track) {
    track.asked = true;
    const answer = await fetch(`/_/sound/${track.number}`);
    if (!answer.ok) return;
    track.buffer = await audio.decodeAudioData(await answer.arrayBuffer());
    play(track);
  }

  /** `due` is when its first sample should have sounded. A sentence is never clipped to catch up. */
  function play(track) {
    if (!track.buffer || track.due === undefined) return;
    const late = audio.currentTime - track.due;
    const skip = track.kind === "count" && late > TOO_LATE ? late : 0;
    track.source?.stop();
    track.source = new AudioBufferSourceNode(audio, { buffer: track.buffer });
    track.source.connect(audio.destination);
    track.source.start(0, skip);
  }

  function move(track, at) {
    track.at = at;
    if (!on) return;
    if (!track.asked) load(track).catch(() => {}); // the caption still shows
    if (at === null) return silence(track);
    const due = audio.currentTime - at;
    if (track.due === undefined || Math.abs(due - track.due) > MOST_DRIFT) {
      track.due = due;
      play(track);
    }
  }

  /** What was already there when the page connected is over, unless it moves on. */
  function follow(cues, fresh) {
    for (const [kind, track] of tracks) {
      if (cues[kind]?.[0] !== track.number) {
        silence(track);
        tracks.delete(kind);
      }
    }
    for (const [kind, [number, at]] of Object.entries(cues)) {
      if (!tracks.has(kind)) tracks.set(kind, { kind, number, at: fresh ? at : undefined });
      if (tracks.get(kind).at !== at) move(tracks.get(kind), at);
    }
  }

  return { follow, stop };
}
