// Runs a game in the page: the clock, keys and buttons, and pausing.

import { board, onBoard, pending, play } from "../site/board.js";
import { isOffline } from "../site/connection.js";
import { isPlain, isTaken, keyName } from "../site/keys.js";
import { Game } from "./game.js";
import { Repeat } from "./repeat.js";

const LONGEST_FRAME = 1000; // a machine that stalls for longer should not cost the player a piece
const KEYS = {
  L: ["ArrowLeft"],
  R: ["ArrowRight"],
  C: ["ArrowDown"],
  A: ["ArrowUp"],
  D: ["Space"],
  H: ["Shift+ArrowDown"],
  pause: ["p", "Escape"],
  quit: ["q"],
};

const main = document.getElementById("main");
const deal = () => document.getElementById("deal")?.dataset;
const { mode, title } = deal();
const realTime = mode === "realtime";
const game = new Game(JSON.parse(document.getElementById("steering").textContent), pending, play);
const repeat = new Repeat({ delay: 167, rate: 33 });

let clock = performance.now();
let paused = false;
let quitting = false;

/** Catches up a millisecond at a time, so that the game is the same at any frame rate. */
function advance() {
  const now = performance.now();
  for (clock = Math.max(clock, now - LONGEST_FRAME); clock + 1 <= now; clock++) {
    if (paused) continue;
    if (game.tick(realTime)) game.input("H");
    for (const input of repeat.tick()) game.input(input);
  }
}

function draw() {
  const phase = !deal() ? "over" : isOffline() ? "offline" : paused ? "paused" : "playing";
  if (main.dataset.phase !== phase) main.dataset.phase = phase;
  game.draw();
}

function frame() {
  advance();
  draw();
  requestAnimationFrame(frame);
}

function setPaused(value) {
  advance();
  paused = value && realTime && Boolean(deal());
  repeat.releaseAll();
  draw();
}

function resume() {
  if (isOffline()) return;
  setPaused(false);
  document.activeElement.blur();
}

function press(key, input) {
  if (paused || isOffline()) return;
  advance();
  repeat.press(key, input);
  game.input(input);
  draw();
}

function release(key) {
  advance();
  repeat.release(key);
}

function quit() {
  quitting = true;
  setPaused(true);
  if (!pending.length) location.href = title;
}

function actionFor(event) {
  const names = [event.shiftKey && `Shift+${keyName(event)}`, keyName(event)];
  return names.map((name) => Object.keys(KEYS).find((action) => KEYS[action].includes(name))).find(Boolean);
}

document.addEventListener("keydown", (event) => {
  if (!isPlain(event) || !deal() || (paused && isTaken(event))) return;
  const action = paused && keyName(event) === "Enter" ? "pause" : actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (event.repeat) return;
  if (action === "quit") quit();
  else if (action !== "pause") press(event.code, action);
  else if (paused) resume();
  else setPaused(true);
});

document.addEventListener("keyup", (event) => release(event.code));

board.addEventListener("pointerdown", (event) => {
  const input = event.target.closest("[data-input]")?.dataset.input;
  if (input && !event.button) press(event.pointerId, input);
});
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, (event) => release(event.pointerId));

board.addEventListener("click", (event) => {
  const button = event.target.closest("button, a");
  if (button?.dataset.input) {
    event.preventDefault();
    if (event.detail) return; // a pointer's click was handled as it went down
    press("click", button.dataset.input);
    release("click");
  } else if (button?.id === "resume" || (button?.id === "pause" && paused)) resume();
  else if (button) setPaused(true);
});

window.addEventListener("blur", () => setPaused(true));
document.addEventListener("visibilitychange", () => document.hidden && setPaused(true));
document.addEventListener("connection", () => isOffline() && setPaused(true));

onBoard((answered) => {
  advance();
  game.sync(deal(), answered);
  if (!answered || !deal()) setPaused(true);
  if (quitting) quit();
  draw();
});

// Only the first sight of a new game starts at once; a saved one, or a reload, waits for Enter.
if ("new" in deal() && localStorage.getItem("thud-and-tile-started") !== location.pathname) setPaused(false);
localStorage.setItem("thud-and-tile-started", location.pathname);

const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "Shift+": "⇧" };
for (const label of board.querySelectorAll("[data-keys-for]")) {
  label.textContent = (KEYS[label.dataset.keysFor][0] ?? "").replace(/Arrow\w+|Shift\+/g, (name) => SYMBOLS[name]);
}

frame();
