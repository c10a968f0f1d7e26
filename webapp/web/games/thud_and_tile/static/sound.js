// Small synthesised sounds.

// Each is [wave, first pitch, last pitch, seconds, volume].
const SOUNDS = {
  shift: ["square", 330, 330, 0.02, 0.015],
  turn: ["square", 440, 590, 0.04, 0.02],
  lock: ["triangle", 200, 90, 0.08, 0.2],
  chain: ["sine", 660, 1320, 0.18, 0.1],
  blink: ["square", 880, 990, 0.06, 0.03],
  vanish: ["sine", 1200, 400, 0.1, 0.08],
  sink: ["sawtooth", 90, 60, 0.09, 0.05],
  thud: ["sine", 130, 32, 0.35, 0.7],
  erase: ["triangle", 500, 1100, 0.11, 0.12],
  over: ["triangle", 330, 70, 0.8, 0.2],
};

const OF_INPUTS = { L: "shift", R: "shift", C: "turn", A: "turn", H: "lock" };

let audio;

/** Opening the sound device can take longer than a key's repeat delay, so do it before play starts. */
export function prepareSound() {
  try {
    audio ??= new AudioContext();
  } catch {
    // The game goes on in silence.
  }
}

/** `cause` is a sound's name or an input, and `volume` is from 0 to 100. */
export function sound(cause, volume) {
  const name = OF_INPUTS[cause] ?? cause;
  // A browser allows sound only after the player has pressed something.
  if (!(name in SOUNDS) || !volume || navigator.userActivation?.hasBeenActive === false) return;
  prepareSound();
  try {
    // After a phone call, iOS leaves it "interrupted".
    if (audio.state !== "running") audio.resume().catch(() => {});
    synthesise(SOUNDS[name], volume / 100);
  } catch {
    // The game goes on in silence.
  }
}

function synthesise([type, first, last, seconds, volume], share) {
  const end = audio.currentTime + seconds;
  const wave = new OscillatorNode(audio, { type });
  const fade = new GainNode(audio);
  wave.frequency.setValueAtTime(first, audio.currentTime).exponentialRampToValueAtTime(last, end);
  fade.gain.setValueAtTime(volume * share, audio.currentTime).exponentialRampToValueAtTime(0.001 * share, end);
  wave.connect(fade).connect(audio.destination);
  wave.start();
  wave.stop(end);
}
