// Times the gaps between the player's moves, which the server cannot do on a bad line, and shows the game's time.

import { fieldOf, isFromThisPage, raisesRevision, revisionOf } from "../site/actions.js";
import { board, unshown } from "../site/board.js";
import { moment, timeSince } from "../site/clocks.js";
import { isBoardAway } from "../site/cover.js";
import { predictedRevision } from "../site/outbox.js";
import { forget, store, stored } from "../site/storage.js";
import { isCleared } from "./lot.js";

const SECOND = 1000;
const REDRAW = 200;
const LONGEST_GAP = 60 * SECOND; // as in `match.py`
const LAST_CHANGE = "rush-hour-last-change"; // stored, so that a reload does not cut a gap short

const stopwatch = () => document.getElementById("stopwatch"); // a replay has none
const countsGaps = () => stopwatch()?.dataset.pageTime !== undefined; // a daily is timed from its opening

let readAt = moment();
let lastChange = null; // this page's own: { revision, at }, with the revision that it led to
let wasAway = isBoardAway();
let timer = null;

/** The time since the last move, undo or redo, as far as it counts. */
function gap() {
  const revision = predictedRevision();
  if (!revision) return 0; // the time starts with the first move
  const time = lastChange?.revision === revision ? timeSince(lastChange.at) : sinceAnotherPageMade(revision);
  return Math.round(Math.min(time, LONGEST_GAP));
}

/** The server may have heard of that change late, or not yet, so the longest time that anything knows of counts. */
function sinceAnotherPageMade(revision) {
  const pending = unshown().at(-1);
  const kept = stored(LAST_CHANGE);
  const isKept = kept?.path === location.pathname && kept.revision === revision;
  return Math.max(
    pending ? Date.now() - pending.madeAt : Number(stopwatch().dataset.gap) + timeSince(readAt),
    isKept ? Date.now() - kept.madeAt : 0,
  );
}

/** The page's sum of the gaps, with those that the server has yet to hear of. */
function pageTime() {
  if (!countsGaps()) return 0;
  const unsent = unshown().reduce((sum, action) => sum + Number(fieldOf(action, "took") ?? 0), 0);
  return Number(stopwatch().dataset.pageTime) + unsent + (isCleared() ? 0 : gap());
}

/** Counts on from what the server last said, and stops where the server would stop counting. */
function serverTime() {
  const { time, stopsAt = Infinity } = stopwatch().dataset;
  return Math.min(Number(time) + timeSince(readAt), Number(stopsAt));
}

/** Only the server knows how long a room's pause has lasted. */
function leavePauseOut() {
  lastChange = { revision: predictedRevision(), at: moment(unshown().length ? 0 : Number(stopwatch().dataset.gap)) };
  forget(LAST_CHANGE);
}

function format(time) {
  const seconds = Math.floor(time / SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function draw() {
  clearTimeout(timer);
  if (!stopwatch()) return;
  const time = Math.max(serverTime(), pageTime());
  if (stopwatch().textContent !== format(time)) stopwatch().textContent = format(time);
  if (board.dataset.status === "playing") timer = setTimeout(draw, REDRAW);
}

board.addEventListener("formdata", ({ target, formData }) => {
  if (countsGaps() && raisesRevision(target.dataset)) formData.set("took", gap());
});

document.addEventListener("outbox:queued", ({ detail: { action } }) => {
  if (!countsGaps() || !isFromThisPage(action) || !raisesRevision(action)) return;
  const revision = revisionOf(action) + 1;
  lastChange = { revision, at: moment() };
  store(LAST_CHANGE, { path: action.path, revision, madeAt: action.madeAt });
  draw();
});

board.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== board) return;
  readAt = moment();
  if (wasAway && countsGaps()) leavePauseOut();
  wasAway = isBoardAway();
  draw();
});

draw();
