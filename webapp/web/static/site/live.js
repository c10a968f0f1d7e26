// The one way to listen. An element with `data-topic` is fetched again from its `data-refresh` when the topic's pulse
// is no longer its `data-pulse`. One stream tells of all the page's topics; whenever that is silent, the page polls.
// One with `data-every` is also fetched that often, for what changes without a pulse and to say that the page is open.
// If the polls go unanswered too, the page is cut off: it says so, and hides its clocks.

import { isFromThisPage, raisesRevision } from "./actions.js";
import { hasRunningClock, hideClocks, setClocks } from "./clocks.js";
import { fetchUntilAnswered, lineState, report, untilReachable } from "./connection.js";
import { waiting } from "./outbox.js";
import { isOutOfDate, parse, showRefusal, swapIn } from "./replies.js";

const TICK = 1000;
const HEARTBEAT = 2; // seconds between the server's `alive` events, unless one says that the next comes later
const LATE = 2500;
const POLL = 2500;
const OVERDUE = 2500; // for the answer to a poll
const CUT_OFF_WITHIN = 10_000; // or two heartbeats, where those take longer
const RECONNECT = 10_000;
const CHECK_CLOCKS = 15_000; // time that is given back after an outage does not change the pulse
const LONGEST_TIMEOUT = 6000;

const refreshable = () => [...document.querySelectorAll("[data-refresh]")];
const liveElements = () => [...document.querySelectorAll("[data-refresh][data-topic]")];
const otherTabs = window.BroadcastChannel && new BroadcastChannel("calls");

const heardPulses = new Map(); // by topic, until they have been acted on
const stale = new WeakSet();
const refreshing = new WeakSet();
const unanswered = new WeakMap(); // when each element was first asked for in vain, and whether it had news
const refreshedAt = new WeakMap();
const loadedAt = Date.now();

let stream = null;
let streamAddress = null;
let heartbeat = HEARTBEAT;
let connectedAt = 0;
let heardAt = 0;
let wasSilent = false;
let wasDown = false;
let ticking = false;

// Not `Date.now() - time`, so that a clock that is put back cannot stop the page from listening.
const since = (time) => Math.abs(Date.now() - time);

function wantedAddress() {
  const topics = liveElements().map((element) => ["topic", element.dataset.topic]);
  // A browser has only six connections to a host, so a hidden tab must not hold one.
  return topics.length && !document.hidden ? `/events?${new URLSearchParams(topics)}` : null;
}

function connect() {
  stream?.close();
  streamAddress = wantedAddress();
  stream = streamAddress && new EventSource(streamAddress);
  connectedAt = Date.now();
  heartbeat = HEARTBEAT;
  stream?.addEventListener("alive", ({ data }) => {
    heartbeat = Number(data) || HEARTBEAT;
    hear();
  });
  stream?.addEventListener("message", ({ data }) => {
    const [topic, pulse] = data.split(" ");
    heardPulses.set(topic, pulse);
    hear();
  });
  stream?.addEventListener("error", () => {
    heardAt = 0;
  });
}

function hear() {
  heardAt = Date.now();
  if (wasSilent) markStale(refreshable());
  wasSilent = false;
  check();
}

function markStale(elements) {
  for (const element of elements) stale.add(element);
}

/** Does whatever is due. It is called once a second, and whenever something may have become due. */
function check() {
  if (wantedAddress() !== streamAddress) {
    connect();
    heardAt = Date.now(); // a new stream has its turn before the page polls
  }
  const isSilent = !stream || since(heardAt) > longestSilence();
  if (stream && isSilent) {
    wasSilent = true;
    if (since(connectedAt) > RECONNECT) connect();
  }
  for (const element of refreshable()) {
    if (isDue(element, isSilent) && !isBusy(element)) refresh(element);
  }
  const isCutOff = refreshable().some((element) => isLeftBehind(element, isSilent));
  hideClocks(isCutOff);
  report("listener", isCutOff ? "silent" : null);
  if (liveElements().length || document.querySelector("[data-every]")) startTicking();
}

/** How long the stream may say nothing. It leaves time for a poll to become overdue, with a tick on either side. */
function longestSilence() {
  const beat = heartbeat * 1000;
  return Math.min(beat + LATE, Math.max(CUT_OFF_WITHIN, 2 * beat) - OVERDUE - 2 * TICK);
}

/** A late answer is no harm while the stream promises that nothing has changed. */
function isLeftBehind(element, isSilent) {
  const asked = unanswered.get(element);
  if (!asked || since(asked.at) < OVERDUE) return false;
  return isSilent || asked.hasNews || hasNews(element);
}

function hasNews(element) {
  const { topic, pulse } = element.dataset;
  return Number(heardPulses.get(topic)) > Number(pulse);
}

function isDue(element, isSilent) {
  if (stale.has(element)) return true;
  const { topic, pulse, every } = element.dataset;
  const age = since(refreshedAt.get(element) ?? loadedAt);
  if (every && age > Number(every)) return Boolean(topic) || !document.hidden;
  if (!topic) return false;
  if (heardPulses.get(topic) === pulse) heardPulses.delete(topic);
  return heardPulses.has(topic) || (isSilent && age > POLL) || (hasRunningClock(element) && age > CHECK_CLOCKS);
}

/** On a good line, the reply to the player's own action is about to bring the element anyway. */
function isBusy(element) {
  const bringsIt = (action) => isFromThisPage(action) && action.partial?.target === `#${element.id}`;
  return refreshing.has(element) || (lineState() === "good" && waiting.some(bringsIt));
}

async function refresh(element) {
  refreshing.add(element);
  stale.delete(element);
  const earlier = unanswered.get(element);
  unanswered.set(element, { at: earlier?.at ?? Date.now(), hasNews: earlier?.hasNews || hasNews(element) });
  heardPulses.delete(element.dataset.topic);
  try {
    const options = { headers: { "HX-Request": "true" } };
    const answer = await fetchUntilAnswered(element.dataset.refresh, options, { longestTimeout: LONGEST_TIMEOUT });
    if (answer.headers.has("HX-Redirect")) await leaveFor(answer.headers.get("HX-Redirect"));
    else if (answer.ok) await show(element, answer);
    else if ([403, 404].includes(answer.status)) stopListening(element, answer);
    else {
      setTimeout(() => resync([element]), POLL);
      return;
    }
    unanswered.delete(element);
  } finally {
    refreshedAt.set(element, Date.now());
    refreshing.delete(element);
  }
  check();
}

async function leaveFor(url) {
  await untilReachable();
  location.replace(url);
}

async function show(element, answer) {
  const fresh = parse(answer).firstElementChild;
  if (isOutOfDate(fresh, element)) return;
  const isUnchanged = fresh.dataset.pulse && fresh.dataset.pulse === element.dataset.pulse;
  // A swap would reopen a result that the player has closed, and cut animations short.
  if (isUnchanged && !element.dataset.every) setClocks(element, fresh);
  else await swapIn(answer, element, "outerMorph");
}

function stopListening(element, answer) {
  element.removeAttribute("data-refresh");
  showRefusal(answer);
}

function resync(elements = refreshable()) {
  markStale(elements);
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
  if (isBack) resync(refreshable().filter((element) => !refreshing.has(element)));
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
