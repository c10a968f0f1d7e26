// Runs a game in the page: the clock, keys and buttons, and pausing.

import { board, isBoardUnknown, onBoard, pendingMoves, play } from "../site/board.js";
import { lineState, untilReachable } from "../site/connection.js";
import { isBoardAway, isCovered } from "../site/cover.js";
import { isAsking, isPlain, isTaken, keyName } from "../site/keys.js";
import { store, stored } from "../site/storage.js";
import { prepareSound } from "../site/tones.js";
import { Game } from "./game.js";
import { actionFor, controls, hear, label, toggleSound } from "./preferences.js";
import { Repeat } from "./repeat.js";
import { speak } from "./speech.js";
import { listenForSwipes } from "./swipes.js";

const LONGEST_FRAME = 1000; // a machine that stalls for longer should not cost the player a piece
const AFTER_LOCK = 250; // a hard drop this soon after a piece locked by itself was meant for that piece
const AFTER_END = 1200; // a press this soon after the result comes up was not meant for its buttons
const STEERING = [..."LRDACH"];
const LAST_STARTED = "thud-and-tile-started";

const main = document.getElementById("main");
const deal = () => document.getElementById("deal")?.dataset;
const tables = JSON.parse(document.getElementById("steering").textContent);
const repeat = new Repeat(controls);

// These are set from the first board that has a piece.
let game, quitTo, realTime, canPause, clock;

let paused = false;
let quitting = false;
let heard = null; // the last frame of an animation that made its sound
let guardedUntil = 0; // against a press that was meant for the last piece
let resultIsDue = false; // the game has ended, and its last animation may still be running
let took = 0; // milliseconds of play since the last piece

const isHeldUp = () => lineState() !== "good" || game.starved;
const openPopover = () => ("popover" in document.body ? board.querySelector(":popover-open") : null);
const isStoppedByHost = () => isCovered() || isBoardAway();

function playTimed(move) {
  play(move, realTime ? { took } : {});
  took = 0;
}

function steer(input) {
  if (game.input(input)) hear(input);
}

/** Catches up a millisecond at a time, so that the game is the same at any frame rate. */
function advance(now = performance.now()) {
  if (isStoppedByHost()) clock = Math.max(clock, now);
  for (clock = Math.max(clock, now - LONGEST_FRAME); clock + 1 <= now; clock++) {
    if (paused || (realTime && isHeldUp())) continue;
    took++;
    if (game.tick(realTime)) {
      steer("H");
      guardedUntil = clock + AFTER_LOCK;
    }
    for (const input of repeat.tick()) steer(input);
  }
}

function currentPhase() {
  if (!deal()) return "over";
  if (isHeldUp()) return "offline";
  return paused ? "paused" : "playing";
}

function draw() {
  // Once held up, a game waits for the player, who may have looked away.
  if (isStoppedByHost() || (realTime && deal() && isHeldUp())) {
    paused = canPause;
    repeat.releaseAll();
  }
  if (isBoardAway()) return;
  const phase = currentPhase();
  if (main.dataset.phase !== phase) main.dataset.phase = phase;
  if (game.show && game.show.frame !== heard) hear(game.show.frame.stage);
  heard = game.show?.frame;
  if (resultIsDue && !game.show) guardResult();
  game.draw();
  speak(game);
}

function frame() {
  requestAnimationFrame(frame); // first, so that no error can end the loop
  advance();
  draw();
}

function setPaused(value) {
  advance();
  paused = value && canPause && Boolean(deal());
  repeat.releaseAll();
  draw();
}

function resume() {
  if (isHeldUp() || isAsking()) return;
  quitting = false;
  openPopover()?.hidePopover();
  setPaused(false);
  document.activeElement.blur();
}

/** The screen says that Enter resumes, so Enter must not press the last button again. */
function offerResume() {
  if (paused) document.getElementById("resume")?.focus({ preventScroll: true });
}

/** `key` is whatever holds the input down, if anything does. */
function press(input, key) {
  if (paused || isHeldUp() || isStoppedByHost()) return;
  advance();
  if (input === "H" && clock < guardedUntil) return;
  if (key !== undefined) repeat.press(key, input);
  steer(input);
  draw();
}

/** By the event's own time, so that a busy moment does not turn a tap into a held key. */
function release(key, { timeStamp }) {
  advance(Math.min(timeStamp, performance.now()));
  repeat.release(key);
}

async function quit() {
  quitting = true;
  setPaused(true);
  if (pendingMoves().length) return;
  await untilReachable();
  if (quitting) location.href = quitTo;
}

/** The result comes up under a thumb, and takes the focus, while the player may still be dropping pieces. */
function guardResult() {
  resultIsDue = false;
  guardedUntil = clock + AFTER_END;
  main.style.pointerEvents = "none";
  setTimeout(() => main.style.removeProperty("pointer-events"), AFTER_END);
}

const COMMANDS = { quit, mute: toggleSound, pause: () => (paused ? resume() : setPaused(true)) };

const pressRestart = () => document.getElementById("restart")?.click();

function onKey(event) {
  if (!isPlain(event)) return;
  if (event.key === "Escape" && openPopover()) return; // the browser closes the sum or the menu
  if (!deal()) {
    const isLate = resultIsDue || clock < guardedUntil || event.repeat;
    if (isLate && STEERING.includes(actionFor(event))) event.preventDefault();
    return;
  }
  if (paused && isTaken(event)) return;
  const action = paused && keyName(event) === "Enter" ? "pause" : actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (event.repeat) return;
  if (action in COMMANDS) COMMANDS[action]();
  else if (action === "restart") pressRestart();
  else press(action, event.code);
}

function onPointerDown(event) {
  const input = event.target.closest("[data-input]")?.dataset.input;
  if (input && !event.button) press(input, event.pointerId);
}

function onClick(event) {
  const button = event.target.closest("button, a");
  if (!button) return;
  if (button.dataset.input) {
    event.preventDefault();
    if (!event.detail) press(button.dataset.input); // a pointer's click was handled as it went down
  } else if (button.id === "resume") {
    resume();
  } else if (button.id in COMMANDS) {
    COMMANDS[button.id]();
  } else {
    setPaused(true);
    if (!button.hasAttribute("popovertarget")) offerResume();
  }
}

/** A hint must be for a place that the piece can still reach. */
function sendDraftWithHint({ target, formData }) {
  if (target.id === "hint-form" && game.piece) formData.set("draft", game.piece.draft);
}

function takeBoard(foreseen) {
  game.sync(deal(), foreseen);
  if (!foreseen || !deal()) setPaused(true);
  if (foreseen && !deal()) resultIsDue = true;
  if (foreseen && !game.show) hear(!deal() ? "over" : board.querySelector("[id^=raised]") && "chain");
  if (quitting) quit();
  label();
  draw();
}

export function startPlaying() {
  quitTo = document.getElementById("curtain").dataset.quitTo;
  realTime = deal().mode === "realtime";
  canPause = realTime && !("noPause" in board.dataset); // only its host can stop a round's clock
  const foresees = controls.foresight === "always" || (controls.foresight === "step" && !realTime);
  game = new Game(tables, { pendingMoves, isBoardUnknown, play: playTimed }, foresees);
  clock = performance.now();
  if (controls.sound) prepareSound();

  document.addEventListener("keydown", onKey);
  document.addEventListener("keyup", (event) => release(event.code, event));
  board.addEventListener("pointerdown", onPointerDown);
  document.addEventListener("pointerup", (event) => release(event.pointerId, event));
  document.addEventListener("pointercancel", (event) => release(event.pointerId, event));
  listenForSwipes(board, () => game.piece, press);
  board.addEventListener("click", onClick);
  board.addEventListener("formdata", sendDraftWithHint);
  // A question gives the focus back to the button that opened it. Its `toggle` event does not bubble.
  board.addEventListener("toggle", ({ newState }) => newState === "closed" && offerResume(), { capture: true });

  window.addEventListener("blur", () => setPaused(true));
  document.addEventListener("visibilitychange", () => document.hidden && setPaused(true));
  document.addEventListener("connection", () => isHeldUp() && setPaused(true));
  onBoard(takeBoard);

  // Only the first sight of a new game starts at once; a saved one, or a reload, waits for Enter.
  if ("new" in deal() && stored(LAST_STARTED) !== location.pathname) setPaused(false);
  store(LAST_STARTED, location.pathname);
  frame();
}
