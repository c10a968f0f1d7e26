// The Mute button beside a board. Muting holds for one game, in this browser.

import { board, onBoard } from "./board.js";
import { store, stored } from "./storage.js";
import { playTone } from "./tones.js";

const button = () => document.getElementById("mute");

/** Makes the button work, and returns a function that plays a tone unless the game is muted. */
export function soundsOf(game) {
  const key = `${game}-muted`;
  let muted = stored(key) === true;
  const label = () => button()?.setAttribute("aria-pressed", muted);

  board.addEventListener("click", ({ target }) => {
    if (!target.closest("#mute")) return;
    muted = !muted;
    store(key, muted);
    label();
  });
  onBoard(label);

  return (tone) => {
    if (button() && !muted) playTone(tone);
  };
}
