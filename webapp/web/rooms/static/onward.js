// Takes a player to what is next in their room, as soon as the server's `data-onward` names it.

import { waiting } from "../site/outbox.js";

const RETRY = 250;
const LONGEST_WAIT_FOR_MOVES = 2000;

let timer = null;

const element = () => document.querySelector("[data-onward]");

function schedule() {
  if (timer || !element()) return;
  const after = Number(element().dataset.onwardAfter);
  timer = setTimeout(go, after, Date.now() + after + LONGEST_WAIT_FOR_MOVES);
}

/** A press that is on its way, such as Restart, goes first. */
function go(atTheLatest) {
  timer = null;
  if (!element()) return;
  if (waiting.length && Date.now() < atTheLatest) {
    timer = setTimeout(go, RETRY, atTheLatest);
    return;
  }
  // With `replace`, Back does not lead through every game of the round.
  location.replace(element().dataset.onward);
  timer = setTimeout(go, 10_000, 0); // in case the page does not come
}

document.addEventListener("htmx:after:swap", schedule);
schedule();
