// Plays what the box's speaker plays (speaker_mirror.py), in the box's own voice (tv_sound.py).
// What comes late is played late and whole, and the TV catches up in the next silence.

// A count that is more seconds behind than this would mislead, so it skips to the box's number.
const MOST_BEHIND = 5;

/** `tell(sounding)` lets the box know whether it can leave the talking to this page. */
export function speaker(button, tell) {
  let audio; // made at a click, since a browser allows no sound before one
  let on = false;
  let failing = false; // the latest sound could not be fetched or decoded
  let told = false;
  const tracks = new Map(); // one for each cue, in the order in which they are to start
  const sounds = new Map(); // by number: the buffer, and how much of it has been heard

  button.onclick = () => {
    on = !on;
    button.setAttribute("aria-pressed", on);
    audio = audio || new AudioContext();
    audio.onstatechange = report;
    audio.resume();
    tracks.forEach(missed);
    report();
  };

  function report() {
    const sounding = on && !failing && audio.state === "running";
    if (sounding !== told) tell((told = sounding));
  }

  function silence(track) {
    if (track.source) {
      track.source.onended = null;
      track.source.stop();
      track.sound.heard = audio.currentTime - track.began;
    }
    track.source = undefined;
  }

  /** It began unheard, so it is over, unless it is a count, which is joined at its next number. */
  function missed(track) {
    silence(track);
    track.over = track.cue.start !== null && !track.cue.counting;
    track.joinAfter = track.cue.start === null ? undefined : track.cue.reached;
  }

  function load(number, sound) {
    sound.asked = true;
    fetch(`/_/sound/${number}`)
      .then((answer) => {
        sound.cut = answer.status === 404; // the box forgets a sound that it has cut off
        return answer.arrayBuffer();
      })
      .then((file) => audio.decodeAudioData(file))
      .catch(() => null) // the caption still shows
      .then((buffer) => {
        sound.buffer = buffer;
        if (!sound.cut) failing = !buffer;
        report();
        playWhatIsDue();
      });
  }

  function play(track) {
    const { cue, sound, joinAfter } = track;
    // After a pause it goes on from what was heard here, which may be less than the box had said.
    const from = Math.min(cue.start, cue.pauses ? Math.round(sound.heard) : Infinity);
    const skip = joinAfter !== undefined || cue.reached - from > MOST_BEHIND ? cue.reached : from;
    track.began = audio.currentTime - skip;
    track.source = Object.assign(audio.createBufferSource(), { buffer: sound.buffer });
    track.source.onended = () => {
      track.over = true;
      playWhatIsDue();
    };
    track.source.connect(audio.destination);
    track.source.start(0, skip);
  }

  function playWhatIsDue() {
    if (!on) return;
    let busy = false;
    for (const track of tracks.values()) {
      const { cue, sound } = track;
      if (track.over || sound.buffer === null) continue;
      if (!sound.asked) load(cue.number, sound);
      if (cue.start === null || cue.reached === track.joinAfter) continue;
      if (sound.buffer && !track.source && (!busy || cue.kind === "at once")) play(track);
      // The box speaks over a count that is still going, and so does the TV.
      if (cue.kind !== "at once" && !cue.counting) busy = true;
    }
  }

  function follow(cues, fresh) {
    if (fresh) told = false;
    report();
    const wanted = new Map(cues.map((cue) => [`${cue.number} ${cue.pauses} ${cue.start}`, cue]));
    for (const [key, track] of tracks) {
      if (wanted.has(key)) continue;
      silence(track);
      tracks.delete(key);
    }
    for (const number of sounds.keys()) {
      if (!cues.some((cue) => cue.number === number)) sounds.delete(number);
    }
    for (const [key, cue] of wanted) {
      if (!sounds.has(cue.number)) sounds.set(cue.number, { heard: 0 });
      if (!tracks.has(key)) tracks.set(key, { sound: sounds.get(cue.number) });
      const track = Object.assign(tracks.get(key), { cue });
      if (fresh) missed(track);
    }
    playWhatIsDue();
  }

  return { follow, stop: () => follow([]) };
}
