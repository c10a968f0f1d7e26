// What a game's script needs: a way to play a move, the moves that the board does not show yet, and a call to redraw.

import { fieldOf, isFromThisPage, raisesRevision, revisionOf } from "./actions.js";
import { untilReachable } from "./connection.js";
import { isBoardAway } from "./cover.js";
import { words } from "./notice.js";
import { predictedRevision, waiting } from "./outbox.js";

export const board = document.getElementById("board"); // morphing keeps this element

const isMove = (action) => action.kind === "move";
const isUndoOrRedo = (action) => raisesRevision(action) && !isMove(action);

let expectedRevision = predictedRevision();
let knewRematch = Boolean(document.getElementById("rematch-link"));

/** Returns the changes that the board does not show yet. One whose reply was lost may be both waiting and shown. */
export function unshown() {
  const changes = waiting.filter(isFromThisPage).filter(raisesRevision);
  return changes.filter((action) => revisionOf(action) >= Number(board.dataset.revision));
}

/** Returns the moves to draw on top of the server's board, oldest first. */
export function pendingMoves() {
  return unshown()
    .filter(isMove)
    .map((action) => fieldOf(action, "move"));
}

/** Whether only the server can say what the board will be, so that no move can be made on it yet. */
export function isBoardUnknown() {
  return unshown().some(isUndoOrRedo) || waiting.some((action) => action.step);
}

/** Sends the form `#move`, with any `more` fields beside the move. */
export function play(move, more = {}) {
  const form = document.getElementById("move");
  htmx.ajax("POST", form.action, { source: form, values: { move, ...more } });
}

/** Runs `begin` now, or after a race's countdown or a pause as soon as the real board has come. */
export function onceStarted(begin) {
  if (!isBoardAway()) begin();
  else board.addEventListener("board:redraw", () => onceStarted(begin), { once: true });
}

/**
 * `listener(foreseen)` runs now, and whenever the board must be drawn again.
 * `foreseen` says that things stand as the player expects, so a car in hand or a falling piece can carry on.
 */
export function onBoard(listener) {
  board.addEventListener("board:redraw", ({ detail }) => listener(detail.foreseen));
  listener(false);
}

function redraw(foreseen) {
  if (isBoardAway()) return; // each game keeps what it has, for when the board is back
  expectedRevision = predictedRevision();
  enableWhatWillBePossible();
  board.dispatchEvent(new CustomEvent("board:redraw", { detail: { foreseen } }));
}

/** The server's buttons are as of its last board. */
function enableWhatWillBePossible() {
  const last = unshown().at(-1);
  if (!last) return;
  const opposite = last.kind === "undo" ? "redo" : "undo";
  document.getElementById(opposite)?.removeAttribute("aria-disabled");
}

export function say(message) {
  document.getElementById("say").textContent = message;
}

export const askToWait = () => say(words.wait);

/** Says no without asking the server, and makes `element` show it. */
export function refuse(element, message) {
  const line = Object.assign(document.createElement("strong"), { className: "refusal", textContent: message });
  document.getElementById("say").replaceChildren(line);
  element.classList.remove("refused");
  element.getBoundingClientRect(); // lets the animation start again
  element.classList.add("refused");
}

function followRematch() {
  const link = document.getElementById("rematch-link");
  if (link?.hasAttribute("data-own") && !knewRematch) untilReachable().then(() => location.assign(link.href));
  knewRematch = Boolean(link);
}

document.addEventListener("outbox:queued", ({ detail: { action } }) => {
  if (isUndoOrRedo(action)) return redraw(false);
  expectedRevision = predictedRevision();
  enableWhatWillBePossible();
});

// A refusal may come without a board, and what was drawn ahead must go all the same.
document.addEventListener("outbox:done", ({ detail: { action, succeeded } }) => {
  if (!succeeded && isFromThisPage(action) && raisesRevision(action)) redraw(false);
});

board.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== board) return;
  if (board.dataset.title) document.title = board.dataset.title;
  followRematch();
  redraw(predictedRevision() === expectedRevision && !("refused" in board.dataset));
});

board.addEventListener("animationend", ({ target }) => {
  if (target.matches(".before-reply")) target.remove();
  // The button that was played with is gone; hand its focus to what comes next.
  if (target.matches(".result") && !document.activeElement.matches("input, .controls *")) {
    // Enter presses what has the focus, so a button that has Enter printed on it comes first.
    const next = target.querySelector("[data-key~=Enter]") ?? target.querySelector(".primary");
    next?.focus({ preventScroll: true });
  }
});

enableWhatWillBePossible();
