// Each sound starts with its animation, so the CPU's reply is heard when it is seen. Muting holds for this browser.

import { board, onBoard } from "../site/board.js";
import { store, stored } from "../site/storage.js";
import { playTone } from "../site/tones.js";

const MUTED = "gozigen-muted";
const TONES = {
  L: ["sine", 262, 220, 0.16, 0.09],
  M: ["sine", 392, 330, 0.13, 0.07],
  S: ["sine", 587, 494, 0.1, 0.05],
  won: ["triangle", 440, 1320, 0.45, 0.06],
  lost: ["triangle", 294, 147, 0.45, 0.06],
  drawn: ["triangle", 392, 392, 0.35, 0.05],
};

const button = () => document.getElementById("mute");
const label = () => button()?.setAttribute("aria-pressed", muted);

let muted = stored(MUTED) === true;

function toneOf(element) {
  if (element.matches(".placed, .slid")) return TONES[["L", "M", "S"].find((size) => element.classList.contains(size))];
  return element.matches(".result") && TONES[element.querySelector("[data-finale]").dataset.finale];
}

board.addEventListener("animationstart", ({ target }) => {
  const tone = toneOf(target);
  if (tone && button() && !muted) playTone(tone);
});

board.addEventListener("click", ({ target }) => {
  if (!target.closest("#mute")) return;
  muted = !muted;
  store(MUTED, muted);
  label();
});

onBoard(label);
