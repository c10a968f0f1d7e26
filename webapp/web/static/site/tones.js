// Small synthesised sounds. A tone is [wave, first pitch, last pitch, seconds, volume].

let audio;

/** Opening the sound device can take longer than a key's repeat delay, so a quick game does it before play starts. */
export function prepareSound() {
  try {
    audio ??= new AudioContext();
  } catch {
    // The game goes on in silence.
  }
}

/** `share` is of the tone's own volume. */
export function playTone(tone, share = 1) {
  // A browser allows sound only after the player has pressed something.
  // eslint-disable-next-line no-restricted-properties -- Safari 16.0 cannot say, and just stays silent until then
  if (navigator.userActivation?.hasBeenActive === false) return;
  prepareSound();
  try {
    // After a phone call, iOS leaves it "interrupted".
    if (audio.state !== "running") audio.resume().catch(() => {});
    synthesise(tone, share);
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
