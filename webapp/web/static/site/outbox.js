// The one way to send. Actions leave one at a time, in order, and each is stored until the site has answered it.
// The document gets `outbox:queued` and `outbox:done` events, whose detail is `{ action, succeeded }`.

import {
  dependsOn,
  isFromThisPage,
  isSameRequest,
  players,
  raisesRevision,
  readRequest,
  revisionOf,
  signsOut,
  startsDaily,
  startsGame,
  visit,
} from "./actions.js";
import { fetchUntilAnswered } from "./connection.js";
import { clearMessages, showWaiting, tell, words } from "./notice.js";
import { showReply } from "./replies.js";
import { forget, store, stored, storedKeys } from "./storage.js";

const PREFIX = "outbox:"; // a key for each action, so that tabs do not overwrite each other
const KEPT_FOR = 7 * 24 * 60 * 60 * 1000; // the server knows a repeat for a day longer
const KEEPALIVE_LIMIT = 16_000; // browsers allow 64 KB for all such requests together

/** The actions that the site has yet to answer, oldest first. Only this module changes the list. */
export const waiting = leftByEarlierPages();

const unkept = new WeakSet();
let sending = false;
let lastRedirect = null; // { action, answer }

function leftByEarlierPages() {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  for (const key of keys) {
    if (isObsolete(stored(key))) forget(key);
  }
  const actions = keys.map(stored).filter(Boolean);
  // A step means something only beside its own page, and a daily's time must not start where nobody sees the board.
  const needsItsPage = (action) => action.step || startsDaily(action);
  const isOurs = (action) => players.includes(action.player) && (!needsItsPage(action) || action.visit === visit);
  return actions.filter(isOurs).sort((one, other) => one.madeAt - other.madeAt);
}

function isObsolete(action) {
  if (!action || Date.now() - action.madeAt > KEPT_FOR) return true;
  // Its player has gone, so it has done its work. Sent later, it would end their next sign-in.
  return signsOut(action) && !players.includes(action.player);
}

/** The revision that this page's game will have once everything that waits is done. */
export function predictedRevision() {
  const shown = Number(document.getElementById("board").dataset.revision);
  const raised = waiting.filter(isFromThisPage).filter(raisesRevision);
  return Math.max(shown, ...raised.map((action) => revisionOf(action) + 1));
}

export function enqueue(action) {
  const last = waiting.at(-1);
  const isSecondPress = last && isSameRequest(action, last);
  if (isSecondPress) {
    last.visit = action.visit; // so its reply is wanted here, wherever it was first made
    return;
  }
  if (startsGame(action)) withdrawStarts();
  action.madeAt = Math.max(Date.now(), (last?.madeAt ?? 0) + 1);
  waiting.push(action);
  keep(action);
  clearMessages();
  announce("outbox:queued", { action });
  sendAll();
}

/** Takes back the steps from one control that have not left yet, since only its latest value matters. */
export function withdrawSteps(selector) {
  remove(waiting.filter((action) => action.step?.selector === selector && !action.request));
}

/** The player has changed their mind. One that may have left already leads nowhere. */
function withdrawStarts() {
  const starts = waiting.filter((action) => startsGame(action) && action.visit === visit);
  for (const action of starts) action.visit = null;
  remove(starts.filter((action) => action !== waiting[0]));
}

function keep(action) {
  const isKept = !action.secret && store(PREFIX + action.id, action);
  if (!isKept) unkept.add(action);
}

function remove(actions) {
  for (const action of actions) {
    forget(PREFIX + action.id);
    if (waiting.includes(action)) waiting.splice(waiting.indexOf(action), 1);
  }
}

async function sendAll() {
  if (sending) return;
  sending = true;
  while (waiting.length) {
    const [action] = waiting;
    let succeeded = false;
    try {
      succeeded = await carryOut(action);
    } catch (error) {
      // One action that goes wrong must not hold up the rest.
      remove([action]);
      tell(words.failed);
      reportError(error);
    }
    announce("outbox:done", { action, succeeded });
  }
  sending = false;
}

async function carryOut(action) {
  if (!action.request) readStep(action);
  // A double click's second half may come after the answer, while the next page is loading.
  const isLeaving = lastRedirect && isSameRequest(action, lastRedirect.action);
  const answer = isLeaving ? lastRedirect.answer : await ask(action);
  remove([action]);
  if (!answer) return false;

  const dependents = waiting.filter((later) => dependsOn(later, action));
  if (answer.headers.has("HX-Redirect") && action.visit === visit) {
    lastRedirect = { action, answer };
    remove([...dependents, ...waiting.filter((later) => later.step)]);
  } else if (!answer.ok && dependents.length) {
    remove(dependents);
    tell(words.dropped, { count: dependents.length });
  }
  await showReply(action, answer);
  return answer.ok;
}

function readStep(action) {
  const source = document.querySelector(action.step.selector);
  if (!source) return;
  action.request = readRequest(source, action.step.pressed);
  keep(action);
}

/** The site's answer; or null, after saying why, if the action cannot be sent at all. */
async function ask({ id, request, partial }) {
  if (!request) {
    tell(words.failed);
    return null;
  }
  const headers = { "Asobiba-Outbox": "true" };
  if (partial) headers["HX-Request"] = "true";
  if (request.method === "GET") {
    const url = new URL(request.url, location.href);
    for (const [name, value] of request.fields) url.searchParams.set(name, value);
    return fetchUntilAnswered(url.href, { headers });
  }
  const fields = [...request.fields, ["request_id", id]];
  const body = request.multipart ? await multipartBody(fields) : new URLSearchParams(fields);
  if (!body) {
    tell(words.unreadable);
    return null;
  }
  const keepalive = !request.multipart && String(body).length < KEEPALIVE_LIMIT;
  return fetchUntilAnswered(request.url, { method: "POST", headers, body, keepalive });
}

/** Files are read first: one that has changed since it was chosen would look like a bad line for ever. */
async function multipartBody(fields) {
  const body = new FormData();
  try {
    for (const [name, value] of fields) {
      body.append(name, value instanceof File ? new File([await value.arrayBuffer()], value.name) : value);
    }
    return body;
  } catch {
    return null;
  }
}

function announce(type, detail) {
  describe();
  document.dispatchEvent(new CustomEvent(type, { detail }));
}

function describe() {
  showWaiting({
    count: waiting.length,
    allKept: !waiting.some((action) => unkept.has(action)),
    since: waiting[0]?.madeAt,
    discard,
  });
}

/** The way out if something between here and the site will never let one request through. */
function discard() {
  remove([...waiting]);
  location.reload();
}

document.addEventListener("connection", describe);
document.addEventListener("DOMContentLoaded", sendAll); // by when htmx and the game's script are ready for a reply

window.addEventListener("beforeunload", (event) => {
  const isAtRisk = (action) => unkept.has(action) && !action.secret && !action.step;
  if (waiting.some(isAtRisk)) event.preventDefault();
});
