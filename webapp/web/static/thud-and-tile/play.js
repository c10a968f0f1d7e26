// Runs a game in the page: the clock, keys and buttons, and pausing.

import { board, onBoard, pending, play } from "../site/board.js";
import { isOffline } from "../site/connection.js";
import { isPlain, isTaken, keyName } from "../site/keys.js";
import { Game } from "./game.js";
import { actionFor, controls, hear, label, toggleSound } from "./preferences.js";
import { Repeat } from "./repeat.js";
import { speak } from "./speech.js";
import { listenForSwipes } from "./swipes.js";

const LONGEST_FRAME = 1000; // a machine that stalls for longer should not cost the player a piece
const SOUNDS = { L: "shift", R: "shift", C: "turn", A: "turn", H: "lock" };

const main = document.getElementById("main");
const deal = () => document.getElementById("deal")?.dataset;
const { mode, title } = deal();
const realTime = mode === "realtime";
const game = new Game(JSON.parse(document.getElementById("steering").textContent), pending, play);
const repeat = new Repeat(controls);

let clock = performance.now();
let paused = false;
let quitting = false;
let heard = null; // the last frame of an animation that made its sound

function steer(input) {
  if (game.input(input)) hear(SOUNDS[input]);
}

/** Catches up a millisecond at a time, so that the game is the same at any frame rate. */
function advance(now = performance.now()) {
  for (clock = Math.max(clock, now - LONGEST_FRAME); clock + 1 <= now; clock++) {
    if (paused) continue;
    if (game.tick(realTime)) steer("H");
    for (const input of repeat.tick()) steer(input);
  }
}

function draw() {
  const phase = !deal() ? "over" : isOffline() || game.starved ? "offline" : paused ? "paused" : "playing";
  if (main.dataset.phase !== phase) main.dataset.phase = phase;
  if (game.show && game.show.frame !== heard) hear(game.show.frame.stage);
  heard = game.show?.frame;
  game.draw();
  speak(game);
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

/** `key` is whatever holds the input down, if anything does. */
function press(input, key) {
  if (paused || isOffline()) return;
  advance();
  if (key !== undefined) repeat.press(key, input);
  steer(input);
  draw();
}

/** By the event's own time, so that a busy moment does not turn a tap into a held key. */
function release(key, { timeStamp }) {
  advance(Math.min(timeStamp, performance.now()));
  repeat.release(key);
}

function quit() {
  quitting = true;
  setPaused(true);
  if (!pending.length) location.href = title;
}

const COMMANDS = { quit, mute: toggleSound, pause: () => (paused ? resume() : setPaused(true)) };

document.addEventListener("keydown", (event) => {
  if (!isPlain(event) || !deal() || (paused && isTaken(event))) return;
  const action = paused && keyName(event) === "Enter" ? "pause" : actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (event.repeat) return;
  if (action in COMMANDS) COMMANDS[action]();
  else press(action, event.code);
});

document.addEventListener("keyup", (event) => release(event.code, event));

board.addEventListener("pointerdown", (event) => {
  const input = event.target.closest("[data-input]")?.dataset.input;
  if (input && !event.button) press(input, event.pointerId);
});
for (const type of ["pointerup", "pointercancel"])
  document.addEventListener(type, (event) => release(event.pointerId, event));
listenForSwipes(board, () => game.piece, press);

board.addEventListener("click", (event) => {
  const button = event.target.closest("button, a");
  if (button?.dataset.input) {
    event.preventDefault();
    if (!event.detail) press(button.dataset.input); // a pointer's click was handled as it went down
  } else if (button?.id === "resume") resume();
  else if (button?.id in COMMANDS) COMMANDS[button.id]();
  else if (button) setPaused(true);
});

window.addEventListener("blur", () => setPaused(true));
document.addEventListener("visibilitychange", () => document.hidden && setPaused(true));
document.addEventListener("connection", () => isOffline() && setPaused(true));

onBoard((answered) => {
  advance();
  game.sync(deal(), answered);
  if (!answered || !deal()) setPaused(true);
  if (answered && !game.show) hear(!deal() ? "over" : board.querySelector("[id^=raised]") && "chain");
  if (quitting) quit();
  label();
  draw();
});

// Only the first sight of a new game starts at once; a saved one, or a reload, waits for Enter.
if ("new" in deal() && localStorage.getItem("thud-and-tile-started") !== location.pathname) setPaused(false);
localStorage.setItem("thud-and-tile-started", location.pathname);

frame();
