// Counts down each running clock from the time that the server gave it.

const LOW = 10_000;
const REDRAW = 100;
const UNKNOWN = "–:––";

const readAt = new WeakMap(); // when each clock's `data-left` was true
const clocksIn = (root) => [...root.querySelectorAll(".clock[data-left]")];
let timer = null;
let areHidden = false;

export const hasRunningClock = (root) => Boolean(root.querySelector(".clock[data-running]"));

/** Takes the times from a fresh copy of an element, and leaves the rest of it alone. */
export function setClocks(shown, fresh) {
  const freshClocks = clocksIn(fresh);
  for (const [index, clock] of clocksIn(shown).entries()) {
    clock.dataset.left = freshClocks[index]?.dataset.left ?? clock.dataset.left;
  }
  start(shown);
}

/** A page that is cut off cannot know whose clock is running, or whether time has been added. */
export function hideClocks(hidden) {
  if (hidden === areHidden) return;
  areHidden = hidden;
  for (const clock of clocksIn(document)) write(clock, Number(clock.dataset.left));
  draw();
}

function start(root, age = 0) {
  for (const clock of clocksIn(root)) readAt.set(clock, moment(age));
  draw();
}

/** The moment that was `age` milliseconds ago, by both of the browser's clocks. */
export const moment = (age = 0) => ({ steady: performance.now() - age, wall: Date.now() - age });

/** The steady clock stops while a phone is locked, and the wall clock can be put back. */
export function timeSince({ steady, wall }) {
  return Math.max(performance.now() - steady, Date.now() - wall);
}

function format(left) {
  const minutes = Math.floor(left / 60_000);
  const seconds = String(Math.floor(left / 1000) % 60).padStart(2, "0");
  const tenths = left < LOW ? `.${Math.floor(left / 100) % 10}` : "";
  return `${minutes}:${seconds}${tenths}`;
}

function write(clock, left) {
  if ("seconds" in clock.dataset) clock.textContent = areHidden ? "–" : Math.max(1, Math.ceil(left / 1000));
  else clock.textContent = areHidden ? UNKNOWN : format(left);
  clock.classList.toggle("low", !areHidden && "running" in clock.dataset && left < LOW);
}

function draw() {
  const running = clocksIn(document).filter((clock) => "running" in clock.dataset && readAt.has(clock));
  for (const clock of running) write(clock, Math.max(0, clock.dataset.left - timeSince(readAt.get(clock))));
  clearTimeout(timer);
  if (running.length) timer = setTimeout(draw, REDRAW);
}

document.addEventListener("htmx:after:settle", ({ target }) => start(target));
document.addEventListener("visibilitychange", draw);

// On a slow line the page is seconds old by the time that this runs.
const [arrival] = performance.getEntriesByType("navigation");
start(document, arrival ? performance.now() - arrival.responseStart : 0);
