// Each sound starts with its animation, so the CPU's reply is heard when it is seen.

import { board } from "../site/board.js";
import { soundsOf } from "../site/mute.js";

const TONES = {
  L: ["sine", 262, 220, 0.16, 0.09],
  M: ["sine", 392, 330, 0.13, 0.07],
  S: ["sine", 587, 494, 0.1, 0.05],
  won: ["triangle", 440, 1320, 0.45, 0.06],
  lost: ["triangle", 294, 147, 0.45, 0.06],
  drawn: ["triangle", 392, 392, 0.35, 0.05],
};

const sound = soundsOf("gozigen");

function toneOf(element) {
  if (element.matches(".placed, .slid")) return TONES[["L", "M", "S"].find((size) => element.classList.contains(size))];
  return element.matches(".result") && TONES[element.querySelector("[data-finale]").dataset.finale];
}

board.addEventListener("animationstart", ({ target }) => {
  const tone = toneOf(target);
  if (tone) sound(tone);
});
