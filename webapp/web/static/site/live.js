// An htmx extension for what a page fetches by itself. It supplies the trigger in `hx-trigger="refresh"`.
//
// An element with `data-topic` gets that event when the topic's version is no longer its `data-pulse`. One stream
// tells of all the page's topics; whenever that is silent, the page polls. If the polls go unanswered too, the page is
// cut off: it says so, and hides its clocks. Topic or none, an element is also refreshed when the page may have missed
// something, as after it was hidden or offline. A busy site answers a board before the rest, so those get longer.

import { isFromThisPage, raisesRevision } from "./actions.js";
import { hasRunningClock, hideClocks, setClocks } from "./clocks.js";
import {
  between,
  fetchUntilAnswered,
  lineState,
  noteBusy,
  READ_TIMEOUT,
  report,
  sendOnTo,
  untilReachable,
} from "./connection.js";
import { tell } from "./notice.js";
import { isHeld, waiting } from "./outbox.js";
import { reasonIn } from "./replies.js";

const TICK = 1000;
const HEARTBEAT = 2; // seconds between the server's `alive` events, unless one says that the next comes later
const LATE = 2500;
const POLL = [2000, 3000];
const OVERDUE = 2500; // for the answer to a poll
const OVERDUE_BESIDE_THE_BOARD = 7500; // while the stream is healthy
const CUT_OFF_WITHIN = 10_000; // or two heartbeats, where those take longer
const RECONNECT = [10_000, 15_000];
const AFTER_OUTAGE = [1000, 3000];
const LONG_SEARCH = 30_000;

const REFRESHABLE = "[hx-get][hx-trigger^=refresh]";
const refreshable = () => [...document.querySelectorAll(REFRESHABLE)];
const liveElements = () => refreshable().filter((element) => element.dataset.topic);
const isOnTimer = (element) => element.getAttribute("hx-trigger").includes("every");
const isBoard = (element) => element.id === "board";
const otherTabs = window.BroadcastChannel && new BroadcastChannel("calls");

const heardVersions = new Map(); // by topic, until they have been acted on
const stale = new WeakSet();
const unanswered = new WeakMap(); // when each element was first asked for in vain, and whether it had news
const refreshedAt = new WeakMap();
const loadedAt = Date.now();

let stream = null;
let streamTopics = [];
let heartbeat = HEARTBEAT;
let connectedAt = 0;
let heardAt = 0;
let reconnectAfter = 0;
let pollAfter = between(...POLL);
let downtime = null; // how long the site's clocks have stood still in all, which is the id of each event
let wasSilent = false;
let wasDown = false;
let ticking = false;

// Not `Date.now() - time`, so that a clock that is put back cannot stop the page from listening.
const since = (time) => Math.abs(Date.now() - time);

// A hook that returns false stops the request, or its swap.
htmx.registerExtension("live", {
  htmx_config_request(element, { ctx }) {
    if (ctx.sourceEvent.type === "every" && (document.hidden || isAboutToCome(element))) return false;
  },

  htmx_before_request(element, { ctx }) {
    if (ctx.sourceEvent.type === "load") ctx.fetch = (url, { headers }) => loadPatiently(element, url, headers);
    if (!element.matches(REFRESHABLE)) return;
    const earlier = unanswered.get(element);
    unanswered.set(element, { at: earlier?.at ?? Date.now(), hasNews: earlier?.hasNews || hasNews(element) });
    heardVersions.delete(element.dataset.topic);
    stale.delete(element);
    const patience = isBoard(element) ? {} : { slowAfter: null, firstTimeout: READ_TIMEOUT };
    ctx.fetch = (url, { headers }) =>
      fetchUntilAnswered(url, { headers }, { ...patience, longestTimeout: READ_TIMEOUT });
  },

  htmx_after_request(element, { ctx }) {
    if (element.matches(REFRESHABLE)) return takeAnswer(element, ctx);
  },

  htmx_before_swap(source, { tasks: [{ target, fragment }] }) {
    const fresh = fragment.firstElementChild;
    if (!target?.dataset.topic || target.dataset.topic !== fresh?.dataset.topic) return;
    const newerBy = fresh.dataset.pulse - target.dataset.pulse;
    if (newerBy < 0) return false; // replies can overtake each other
    if (newerBy > 0 || source !== target || isOnTimer(target)) return;
    // A swap would reopen a result that the player has closed, and cut animations short.
    setClocks(target, fresh);
    return false;
  },

  htmx_finally_request(element) {
    if (!element.matches(REFRESHABLE)) return;
    refreshedAt.set(element, Date.now());
    pollAfter = between(...POLL);
    queueMicrotask(check); // until this hook has returned, `hx-sync` would drop a new request
  },
});

function wantedTopics() {
  // A browser has only six connections to a host, so a hidden tab must not hold one.
  return document.hidden ? [] : liveElements().map((element) => element.dataset.topic);
}

/** A topic too many does no harm, and a whole room's boards drop theirs at the same moment. */
function hasRightStream() {
  const topics = wantedTopics();
  return topics.length ? topics.every((topic) => streamTopics.includes(topic)) : !stream;
}

function connect() {
  stream?.close();
  streamTopics = wantedTopics();
  const query = new URLSearchParams(streamTopics.map((topic) => ["topic", topic]));
  stream = streamTopics.length ? new EventSource(`/events?${query}`) : null;
  connectedAt = Date.now();
  reconnectAfter = between(...RECONNECT);
  heartbeat = HEARTBEAT;
  stream?.addEventListener("alive", ({ data, lastEventId }) => {
    heartbeat = Number(data) || HEARTBEAT;
    hear(lastEventId);
  });
  stream?.addEventListener("message", ({ data, lastEventId }) => {
    const [topic, version] = data.split(" ");
    heardVersions.set(topic, version);
    hear(lastEventId);
  });
  stream?.addEventListener("busy", noteBusy);
  stream?.addEventListener("error", () => {
    heardAt = 0;
  });
}

function hear(newDowntime) {
  heardAt = Date.now();
  // Time that is given back after an outage changes no version.
  const wrongClocks = downtime && downtime !== newDowntime ? refreshable().filter(hasRunningClock) : [];
  if (wrongClocks.length) setTimeout(() => resync(wrongClocks), between(...AFTER_OUTAGE));
  downtime = newDowntime;
  const mayHaveMissed = wasSilent ? refreshable() : [];
  wasSilent = false;
  resync(mayHaveMissed);
}

/** Does whatever is due. It is called once a second, and whenever something may have become due. */
function check() {
  if (!hasRightStream()) {
    connect();
    heardAt = Date.now(); // a new stream has its turn before the page polls
  }
  const isSilent = !stream || since(heardAt) > longestSilence();
  if (stream && isSilent) {
    wasSilent = true;
    if (since(connectedAt) > reconnectAfter) connect();
  }
  for (const element of refreshable()) {
    if (isDue(element, isSilent) && !isAboutToCome(element)) htmx.trigger(element, "refresh", {}, false);
  }
  const isCutOff = refreshable().some((element) => isLeftBehind(element, isSilent));
  hideClocks(isCutOff);
  report("listener", isCutOff ? "silent" : null);
  if (liveElements().length || refreshable().some(isOnTimer)) startTicking();
}

/** Returns how long the stream may say nothing. It leaves time for a poll to become overdue, with a tick on either side. */
function longestSilence() {
  const beat = heartbeat * 1000;
  return Math.min(beat + LATE, Math.max(CUT_OFF_WITHIN, 2 * beat) - OVERDUE - 2 * TICK);
}

/** A late answer is no harm while the stream promises that nothing has changed. */
function isLeftBehind(element, isSilent) {
  const asked = unanswered.get(element);
  const overdue = isSilent || isBoard(element) ? OVERDUE : OVERDUE_BESIDE_THE_BOARD;
  if (!asked || since(asked.at) < overdue) return false;
  return isSilent || asked.hasNews || hasNews(element);
}

function hasNews(element) {
  const { topic, pulse } = element.dataset;
  return Number(heardVersions.get(topic)) > Number(pulse);
}

function isDue(element, isSilent) {
  if (stale.has(element)) return true;
  const { topic, pulse } = element.dataset;
  if (!topic) return false;
  const age = since(refreshedAt.get(element) ?? loadedAt);
  if (heardVersions.get(topic) === pulse) heardVersions.delete(topic);
  return heardVersions.has(topic) || (isSilent && age > pollAfter);
}

/** On a good line, the reply to the player's own action is about to bring the element anyway. */
function isAboutToCome(element) {
  const bringsIt = (action) => isFromThisPage(action) && action.target === `#${element.id}` && !isHeld(action);
  return lineState() === "good" && waiting.some(bringsIt);
}

/** Returns whether htmx is to go on and swap the answer in. */
function takeAnswer(element, ctx) {
  const { ok, status } = ctx.response.raw;
  const isGone = [403, 404].includes(status);
  if (ok || isGone) unanswered.delete(element);
  else setTimeout(() => resync([element]), pollAfter);

  if (isGone) stopListening(element, reasonIn(ctx));
  // htmx's own redirect would show the browser's error page if the line had just failed.
  if (ctx.hx.redirect) ctx.extensionPromise = untilReachable().then(() => sendOnTo(ctx.hx.redirect));
  return ok && !ctx.hx.redirect;
}

function stopListening(element, reason) {
  element.removeAttribute("hx-get");
  htmx.process(element, true);
  tell(reason);
}

/** What loads once may be a slow search. If it is refused, the reason takes its place, since the headers are dropped. */
async function loadPatiently(element, url, headers) {
  const patience = { slowAfter: LONG_SEARCH, firstTimeout: LONG_SEARCH, isWanted: () => element.isConnected };
  const { body, status } = await fetchUntilAnswered(url, { headers }, patience);
  return new Response(status === 204 ? null : body, { status });
}

function resync(elements = refreshable()) {
  for (const element of elements) stale.add(element);
  check();
}

function startTicking() {
  if (ticking) return;
  ticking = true;
  setInterval(check, TICK);
  try {
    new Worker(new URL("ticker.js", import.meta.url)).addEventListener("message", check);
  } catch {
    // The interval is enough for a tab that is in view.
  }
}

document.addEventListener("visibilitychange", () => (document.hidden ? check() : resync()));

window.addEventListener("online", () => {
  connect();
  resync();
});

document.addEventListener("connection", () => {
  const isBack = wasDown && lineState() === "good";
  wasDown = lineState() === "down" || (wasDown && !isBack);
  if (isBack) resync(refreshable().filter((element) => !unanswered.has(element)));
});

// An invitation or an offer starts a wait, which this browser's other tabs have no topic for yet.
const tellOtherTabs = () => liveElements().length && otherTabs?.postMessage("waiting");
otherTabs?.addEventListener("message", () => resync([document.getElementById("calls")]));

document.addEventListener("outbox:done", ({ detail: { action } }) => {
  if (!raisesRevision(action)) tellOtherTabs();
  check();
});

document.addEventListener("DOMContentLoaded", () => {
  tellOtherTabs();
  check();
});
