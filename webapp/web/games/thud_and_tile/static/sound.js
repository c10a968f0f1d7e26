// What each input and each step of an animation sounds like.

import { playTone } from "../site/tones.js";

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

/** `cause` is a sound's name or an input, and `volume` is from 0 to 100. */
export function sound(cause, volume) {
  const name = OF_INPUTS[cause] ?? cause;
  if (name in SOUNDS && volume) playTone(SOUNDS[name], volume / 100);
}
