// Plays a replay by pressing its "forward" link.

import { waiting } from "./outbox.js";

const { autoplay } = document.getElementById("board").dataset;
const BEAT = Number(autoplay ?? 700);
const main = document.getElementById("main");
const button = document.getElementById("autoplay");
const scrub = document.getElementById("scrub");
let timer;

const isPlaying = () => button.getAttribute("aria-pressed") === "true";

function atEnd() {
  const { ply, lastPly } = document.getElementById("board").dataset;
  return ply === lastPly;
}

function setPlaying(playing) {
  button.setAttribute("aria-pressed", playing);
  clearTimeout(timer);
}

function stepSoon() {
  clearTimeout(timer);
  // A game's script sets `data-stage` while it animates a move.
  timer = setTimeout(() => (main.dataset.stage ? stepSoon() : document.getElementById("forward").click()), BEAT);
}

button.addEventListener("click", () => {
  setPlaying(!isPlaying());
  if (isPlaying()) document.getElementById(atEnd() ? "first" : "forward").click();
});

main.addEventListener("htmx:after:settle", () => {
  // A morph leaves a focused slider where the player put it.
  if (!waiting.length) scrub.value = scrub.defaultValue;
  document.querySelector(".remarks [aria-current]")?.scrollIntoView({ block: "nearest" });
  if (atEnd()) setPlaying(false);
  if (isPlaying()) stepSoon();
});

scrub.addEventListener("input", () => setPlaying(false));

// An address that names a move is a place to come back to.
if (autoplay && !location.search) {
  setPlaying(true);
  stepSoon();
}
