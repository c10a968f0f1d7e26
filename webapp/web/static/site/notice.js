// The notice at the top of every page: whether it is cut off, what is waiting to be sent, and why something was not done.

import { lineState } from "./connection.js";

const OFFER_DISCARD_AFTER = 60_000;

const area = document.getElementById("notice");
const parts = document.getElementById("notice-parts");
const copyOf = (selector) => parts.content.querySelector(selector).cloneNode(true);
const status = copyOf(".waiting");

/** Sentences that the server has translated. */
export const words = parts.dataset;

/** Fills a sentence's `{name}` fields. */
export const fill = (sentence, fields) => sentence.replace(/{(\w+)}/g, (whole, name) => fields[name] ?? whole);

/** Says something that stays until it is closed, or until the player's next action. */
export function tell(sentence, fields = {}) {
  const message = area.querySelector(".message") ?? area.appendChild(copyOf(".message"));
  const text = message.querySelector("p");
  // A reason is told after what it led to, but reads better before it.
  if (!text.textContent.includes(sentence)) text.prepend(`${fill(sentence, fields)} `);
  message.lastElementChild.onclick = clearMessages;
}

/** Adds the site's buttons, if it sent any, that lead past what the message says. */
export function offerWays(ways) {
  const text = area.querySelector(".message p");
  if (!ways || !text) return;
  area.querySelector(".ways")?.remove();
  text.after(ways);
  htmx.process(ways);
}

export function clearMessages() {
  area.querySelector(".message")?.remove();
}

export function showWaiting({ count, allKept, since, discard }) {
  const line = lineState();
  const isWorthSaying = line === "slow" ? count > 0 : line !== "good";
  if (!isWorthSaying) return status.remove();

  const fate = allKept ? words.kept : words.unkept;
  const sentences = `${words[line]} ${count ? fill(fate, { count }) : words.retrying}`;
  const text = status.querySelector("p");
  if (text.textContent !== sentences) text.textContent = sentences; // a screen reader reads out each change

  const button = status.querySelector("button");
  button.hidden = !count || Date.now() - since < OFFER_DISCARD_AFTER;
  button.onclick = () => confirm(words.discard) && discard();
  if (!status.isConnected) area.prepend(status);
}
