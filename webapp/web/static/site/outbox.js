// An htmx extension that carries the player's actions over a bad line.
//
// The body's `hx-sync` has htmx send them one at a time, in order. The outbox stores each as soon as it is made, and
// gives htmx a `fetch` that repeats it until the site answers. What an earlier page left unanswered goes first.
// A move that meets a room's pause is held, with those that are built on it, and sent again when the board is back.
// The document gets `outbox:queued` and `outbox:done` events, whose detail is `{ action, succeeded }`.

import {
  actionOf,
  isFromThisPage,
  isSameRequest,
  raisesRevision,
  requestOfStep,
  revisionOf,
  visit,
} from "./actions.js";
import { fetchUntilAnswered } from "./connection.js";
import { isBoardAway, isPaused } from "./cover.js";
import { clearMessages, showWaiting, tell, words } from "./notice.js";
import { clearRefusal, refuseAsTooLarge } from "./replies.js";
import { forget, players, store, stored, storedKeys } from "./storage.js";

const PREFIX = "outbox:"; // a key for each action, so that tabs do not overwrite each other
const KEPT_FOR = 7 * 24 * 60 * 60 * 1000; // the server knows a repeat for a day longer
const KEEPALIVE_LIMIT = 16_000; // browsers allow 64 KB for all such requests together
const HELD_FOR = 1000; // at a time, where the page has not heard of the pause
const LARGEST_REQUEST = 1_000_000; // bytes, as in `typed_forms.py`

/** The actions that the site has yet to answer, oldest first. Only this module changes the list. */
export const waiting = leftByEarlierPages();

const unkept = new WeakSet();
const held = new WeakSet(); // these have left htmx's queue, so that a host's Resume does not wait behind them
export const isHeld = (action) => held.has(action);
let lastRedirect = null; // { action, response }

// A hook that returns false stops the request.
htmx.registerExtension("outbox", {
  htmx_config_request(source, { ctx }) {
    if (source.hasAttribute("hx-sync")) return; // it has left the body's queue, so the page is fetching it by itself
    ctx.action ??= accept(ctx);
    if (!ctx.action) return false;
    ctx.target = ctx.action.target; // an earlier reply may yet replace the element
    ctx.fetch = (_url, { headers }) => send(ctx.action, { ...headers, "Asobiba-Outbox": "true" });
  },

  htmx_before_request(_source, { ctx: { action } }) {
    if (!action) return;
    if (!waiting.includes(action)) return false;
    if (raisesRevision(action) && waiting.some((other) => isHeld(other) && other.path === action.path)) {
      held.add(action);
      return false;
    }
    if (action.request) return;
    action.request = requestOfStep(action.step);
    if (action.request) return keep(action);
    tell(words.failed);
    return false;
  },

  htmx_after_request(_source, { ctx: { action, response } }) {
    if (!action) return;
    if (!raisesRevision(action) || !response.raw.headers.has("Asobiba-Paused")) return takeAnswer(action, response.raw);
    held.add(action);
    setTimeout(sendHeld, HELD_FOR);
    return false;
  },

  htmx_error(_source, { ctx }) {
    if (ctx?.action) tell(words.failed);
  },

  htmx_finally_request(_source, { ctx: { action, response } }) {
    if (!action || isHeld(action)) return;
    remove([action]);
    announce("outbox:done", { action, succeeded: Boolean(response?.raw.ok) });
  },
});

function leftByEarlierPages() {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  for (const key of keys) {
    if (isObsolete(stored(key))) forget(key);
  }
  const actions = keys.map(stored).filter(Boolean);
  // A step means something only beside its own page, and a time must not start where nobody sees the board.
  const needsItsPage = (action) => action.step || action.kind === "timed-start";
  const isOurs = (action) => players.includes(action.player) && (!needsItsPage(action) || action.visit === visit);
  return actions.filter(isOurs).sort((one, other) => one.madeAt - other.madeAt);
}

function isObsolete(action) {
  if (!action || Date.now() - action.madeAt > KEPT_FOR) return true;
  // Its player has gone, so it has done its work. Sent later, it would end their next sign-in.
  return action.kind === "sign-out" && !players.includes(action.player);
}

/** Returns the revision that this page's game will have once everything that waits is done. */
export function predictedRevision() {
  const shown = Number(document.getElementById("board").dataset.revision);
  const raised = waiting.filter(isFromThisPage).filter(raisesRevision);
  return Math.max(shown, ...raised.map((action) => revisionOf(action) + 1));
}

/** Adds htmx's request to those that wait, and returns its action; or returns nothing if it is not to be sent. */
function accept(ctx) {
  const { sourceElement: source, request } = ctx;
  if (request.body.has("revision")) request.body.set("revision", predictedRevision());
  source.closest(".question")?.hidePopover?.();

  const action = actionOf(ctx);
  if (action.request && sizeOf(action.request) > LARGEST_REQUEST) return refuseAsTooLarge(action);
  clearRefusal(source);
  const last = waiting.at(-1);
  const isSecondPress = isSameRequest(action, last);
  if (isSecondPress) {
    last.visit = action.visit; // so its reply is wanted here, wherever it was first made
    return;
  }
  if (action.step && ctx.sourceEvent.type === "input") withdrawSteps(action.step.selector);
  if (!action.step && startsGame(action)) withdrawStarts();
  action.madeAt = Math.max(Date.now(), (last?.madeAt ?? 0) + 1);
  waiting.push(action);
  keep(action);
  clearMessages();
  announce("outbox:queued", { action });
  return action;
}

function sizeOf({ fields, multipart }) {
  return multipart ? new Blob(fields.flat()).size : String(new URLSearchParams(fields)).length;
}

/** Takes back the steps from one control that have not left yet, since only its latest value matters. */
function withdrawSteps(selector) {
  remove(waiting.filter((action) => action.step?.selector === selector && !action.request));
}

const startsGame = ({ kind }) => ["start", "timed-start"].includes(kind);

/** The player has changed their mind. A start that may have left already leads nowhere. */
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

async function send(action, headers) {
  // A double click's second half may come after the answer, while the next page is loading.
  if (isSameRequest(action, lastRedirect?.action)) return new Response(null, lastRedirect.response);
  const { method, url, fields, multipart } = action.request;
  if (method === "GET") {
    const address = new URL(url, location.href);
    for (const [name, value] of fields) address.searchParams.set(name, value);
    return fetchUntilAnswered(address.href, { headers });
  }
  const withId = [...fields, ["request_id", action.id]];
  const body = multipart ? await multipartBody(withId) : new URLSearchParams(withId);
  const keepalive = !multipart && String(body).length < KEEPALIVE_LIMIT;
  return fetchUntilAnswered(url, { method, headers, body, keepalive });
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
    tell(words.unreadable);
    throw new DOMException(words.unreadable, "AbortError"); // which htmx takes quietly
  }
}

/** What was built on an action is dropped if that was refused, or leads to another page. */
function takeAnswer(action, response) {
  remove([action]);
  const isBuiltOnIt = (later) => later.path === action.path && revisionOf(later) > revisionOf(action);
  const dependents = raisesRevision(action) ? waiting.filter(isBuiltOnIt) : [];
  if (response.headers.has("HX-Redirect") && action.visit === visit) {
    lastRedirect = { action, response };
    remove([...dependents, ...waiting.filter((later) => later.step)]);
  } else if (!response.ok && dependents.length) {
    remove(dependents);
    tell(words.dropped, { count: dependents.length });
  }
}

function sendHeld() {
  if (isPaused() || isBoardAway()) return;
  const actions = waiting.filter(isHeld);
  for (const action of actions) held.delete(action);
  actions.forEach(queueAgain);
}

function queueAgain(action) {
  const { method = "GET", url = action.path } = action.request ?? {}; // a step has no request until its turn
  htmx.ajax(method, url, { action, ...action.swapping });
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

/** This is the way out if something between here and the site will never let one request through. */
function discard() {
  remove([...waiting]);
  location.reload();
}

document.addEventListener("connection", describe);

// By now the game's script is ready for a reply.
document.addEventListener("DOMContentLoaded", () => [...waiting].forEach(queueAgain));
document.addEventListener("htmx:after:swap", sendHeld);

window.addEventListener("beforeunload", (event) => {
  const isAtRisk = (action) => unkept.has(action) && !action.secret && !action.step;
  if (waiting.some(isAtRisk)) event.preventDefault();
});
