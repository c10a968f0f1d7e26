// Shows what the site answered. htmx does the swapping.

import { isFromThisPage, signsOut, visit } from "./actions.js";
import { tell, words } from "./notice.js";

/** The reply as elements that are not in the page. */
export function parse({ text }) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}

/** Replies can overtake each other. A live element's pulse says which is the later. */
export function isOutOfDate(incoming, shown) {
  const isSameTopic = incoming.dataset.topic === shown.dataset.topic;
  return isSameTopic && Number(incoming.dataset.pulse) < Number(shown.dataset.pulse);
}

export async function swapIn({ text }, target, swap, select) {
  const focused = document.activeElement?.id;
  await htmx.swap({ text, target, swap, select, sourceElement: target });
  // An element that a swap moves or replaces loses the keyboard's focus.
  if (focused && document.activeElement === document.body) {
    document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

/** A browser only scrolls to an anchor of the page that it is on, but the page has changed. */
function load(url) {
  const isAnchorHere = url.hash && url.pathname === location.pathname && url.search === location.search;
  location.assign(url);
  if (isAnchorHere) location.reload();
}

export async function showReply(action, answer) {
  const redirect = answer.headers.get("HX-Redirect");
  if (redirect) {
    if (action.visit === visit || signsOut(action)) load(new URL(redirect, location.href));
    return;
  }
  const isForThisPage = isFromThisPage(action) && answer.text && !answer.headers.has("HX-Retarget");
  const show = action.partial ? showPartial : showPage;
  const isShown = isForThisPage && (await show(action, answer));
  if (!isShown && !answer.ok) showRefusal(answer);
}

export function showRefusal(answer) {
  const selector = answer.headers.has("HX-Retarget") ? "p" : ".refusal, .problem";
  tell(parse(answer).querySelector(selector)?.textContent ?? words.failed);
}

async function showPartial({ partial }, answer) {
  const target = document.querySelector(partial.target);
  if (!target) return false;
  if (target.dataset.topic && isOutOfDate(parse(answer).firstElementChild, target)) return false;
  replaceAddress(answer.headers.get("HX-Replace-Url"));
  await swapIn(answer, target, partial.swap);
  return true;
}

/** A typed form comes back as a whole page, with its text and the reason. It never takes a board's place. */
async function showPage(action, answer) {
  const isWanted = action.visit === visit && (action.typed || answer.ok);
  if (!isWanted || document.getElementById("board")) return false;
  await swapIn(answer, document.getElementById("main"), "outerHTML", "#main");
  document.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  return true;
}

/** htmx's own history is off, since it would wipe the stamp that `history.js` puts on each entry. */
function replaceAddress(address) {
  try {
    if (address) history.replaceState(history.state, "", address);
  } catch {
    // Safari allows only so many in a short time. The next one puts it right.
  }
}
