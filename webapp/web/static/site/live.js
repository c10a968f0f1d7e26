// Keeps an online game current: by a stream while the tab is in view, and otherwise by asking now and then.

import { board, onBoard, refresh } from "./board.js";

const POLL = 3000;
const RETRY_STREAM = 30_000;
const LOW = 10_000;

let stream = null;
let triedAt = 0;
let heard = 0; // the latest pulse that the server has told of
let drawnAt = 0;
let knewRematch = Boolean(document.getElementById("rematch-link"));

function catchUp() {
  if (heard > Number(board.dataset.pulse)) refresh();
}

function connect() {
  stream?.close();
  triedAt = performance.now();
  // A browser has only six connections to a host, so a hidden tab must not hold one.
  stream = document.hidden ? null : new EventSource(`${location.pathname}/events?since=${board.dataset.pulse}`);
  stream?.addEventListener("message", ({ data }) => {
    heard = Number(data);
    catchUp();
  });
}

function poll() {
  if (stream?.readyState === EventSource.OPEN) return catchUp();
  refresh();
  if (stream?.readyState === EventSource.CLOSED && performance.now() - triedAt > RETRY_STREAM) connect();
}

function drawClock() {
  const clock = board.querySelector(".clock[data-running]");
  if (!clock) return;
  const left = Math.max(0, clock.dataset.left - (performance.now() - drawnAt));
  const seconds = String(Math.floor(left / 1000) % 60).padStart(2, "0");
  clock.textContent = `${Math.floor(left / 60_000)}:${seconds}${left < LOW ? `.${Math.floor(left / 100) % 10}` : ""}`;
  clock.classList.toggle("low", left < LOW);
}

document.addEventListener("htmx:after:swap", () => {
  drawnAt = performance.now();
});

onBoard(() => {
  document.title = board.dataset.title;
  const rematch = document.getElementById("rematch-link");
  if (rematch?.hasAttribute("data-own") && !knewRematch) location.href = rematch.href;
  knewRematch = Boolean(rematch);
  catchUp();
});

document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
drawnAt = performance.now();
setInterval(poll, POLL);
setInterval(drawClock, 100);
connect();
