// Counts the game's time on from what the server last said, and stops where the server would stop counting.

import { board } from "../site/board.js";

const SECOND = 1000;

let readAt = Date.now();
let timer = null;

function format(time) {
  const seconds = Math.floor(time / SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function draw() {
  const stopwatch = document.getElementById("stopwatch");
  if (!stopwatch) return; // a replay has none
  const stopsAt = Number(stopwatch.dataset.stopsAt ?? Infinity);
  const time = Math.min(Number(stopwatch.dataset.time) + Math.max(0, Date.now() - readAt), stopsAt);
  stopwatch.textContent = format(time);
  clearTimeout(timer);
  if (time < stopsAt) timer = setTimeout(draw, SECOND - (time % SECOND));
}

board.addEventListener("htmx:after:swap", ({ target }) => {
  if (target !== board) return;
  readAt = Date.now();
  draw();
});

draw();
