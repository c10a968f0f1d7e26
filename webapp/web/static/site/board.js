// Sends a game's moves in order, and tells the game's script whenever the server's board arrives.

import { fetchUntilAnswered } from "./connection.js";

export const board = document.getElementById("board"); // morphing keeps this element

/** Moves made here that the server has yet to answer, oldest first. */
export const pending = [];

const listeners = [];
let revision = 0; // the one that the first pending move was made on
let sending = null; // the request in flight
let refreshing = false;

/** `listener(answered)` runs now and after each swap; `answered` says that it brought a pending move. */
export function onBoard(listener) {
  listeners.push(listener);
  listener(false);
}

export function play(move) {
  if (!pending.length) revision = Number(board.dataset.revision);
  pending.push(move);
  send();
}

function send() {
  if (sending || !pending.length) return;
  const form = document.getElementById("move");
  htmx.ajax("POST", form.action, { source: form, values: { move: pending[0], revision } });
}

/** Fills the `{name}` fields of a sentence that the server has translated. */
export const fill = (sentence, fields) => sentence.replace(/{(\w+)}/g, (_, name) => fields[name]);

export function say(message) {
  document.getElementById("say").textContent = message;
}

/** Says no without asking the server, and makes `element` show it. */
export function refuse(element, message) {
  const line = Object.assign(document.createElement("strong"), { className: "refusal", textContent: message });
  document.getElementById("say").replaceChildren(line);
  element.classList.remove("refused");
  element.getBoundingClientRect(); // lets the animation start again
  element.classList.add("refused");
}

board.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.action.endsWith("/hint")) return; // a long search is not a lost request
  ctx.fetch = fetchUntilAnswered;
  ctx.request.timeout = 0;
});

board.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  sending = ctx;
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx !== sending) return;
  sending = null;
  const played = ctx.response?.status === 200 || ctx.response?.headers.has("Asobiba-Played");
  const answered = Boolean(played && ctx.values && pending.shift());
  if (answered) {
    revision += 1;
    board.removeAttribute("data-refused");
  } else if (ctx.values || revision !== Number(board.dataset.revision)) {
    // The later moves were made on a board that never came to be. A hint or an offer leaves them good.
    pending.length = 0;
  }
  for (const listener of listeners) listener(answered);
  if (ctx.request.action.endsWith("/hint")) document.getElementById("hint")?.focus();
  queueMicrotask(send); // once htmx has let go of this request
});

/** Fetches the board after someone else has changed it. The player's own requests go first. */
export async function refresh() {
  if (sending || refreshing) return;
  refreshing = true;
  const { pulse } = board.dataset;
  const reply = await fetchUntilAnswered(location.pathname, { headers: { "HX-Request": "true" } });
  const text = await reply.text();
  const isNews = reply.ok && !text.includes(`data-pulse="${pulse}"`);
  const overtaken = sending || pulse !== board.dataset.pulse;
  if (isNews && !overtaken) await htmx.swap({ text, target: board, swap: "outerMorph", sourceElement: board });
  refreshing = false;
  if (isNews && !sending) for (const listener of listeners) listener(false);
}

board.addEventListener("animationend", ({ target }) => {
  if (target.matches(".before-reply")) target.remove();
  // The button that was played with is gone; hand its focus to what comes next.
  if (target.matches(".result") && !document.activeElement.matches("input, .controls *")) {
    target.querySelector(".primary")?.focus({ preventScroll: true });
  }
});

window.addEventListener("beforeunload", (event) => {
  if (pending.length) event.preventDefault();
});
