// Animates full rows in the replay viewer.

import { drawFrame, drawWell, readFrames, Show } from "./screen.js";

let show = null;
let clock = 0;

function frame() {
  const now = performance.now();
  if (!show?.tick(now - clock)) show = null;
  clock = now;
  drawFrame(show?.frame);
  if (show) requestAnimationFrame(frame);
  else drawWell([]);
}

function animateMove({ target }) {
  if (target.id !== "board") return;
  const running = Boolean(show);
  show = new Show(readFrames());
  clock = performance.now();
  if (!running) frame();
}

export function startWatching() {
  document.getElementById("board").addEventListener("htmx:after:settle", animateMove);
}
