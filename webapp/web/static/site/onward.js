// Takes a player to what is next in their room, as soon as the server's `data-onward` names it.

import { sendOnTo, untilReachable } from "./connection.js";
import { waiting } from "./outbox.js";

const RETRY = 250;
const LONGEST_WAIT_FOR_MOVES = 2000;
const LONGEST_WAIT_FOR_PAGE = 10_000;

let isLeaving = false;

const element = () => document.querySelector("[data-onward]");
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

async function leave() {
  if (isLeaving || !element()) return;
  isLeaving = true;
  await pause(Number(element().dataset.onwardAfter));
  while (element()) {
    await untilFreeToGo();
    if (!element()) break;
    sendOnTo(element().dataset.onward);
    await pause(LONGEST_WAIT_FOR_PAGE);
  }
  isLeaving = false;
}

/** A press that is on its way, such as Restart, goes first. */
async function untilFreeToGo() {
  await untilReachable();
  if (!waiting.length) return;
  for (let waited = 0; waiting.length && waited < LONGEST_WAIT_FOR_MOVES; waited += RETRY) await pause(RETRY);
  if (waiting.length) await untilReachable();
}

document.addEventListener("htmx:after:swap", leave);
leave();
