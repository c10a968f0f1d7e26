// Shows what the site answered. htmx does the swapping.

import { isFromThisPage, signsOut, visit } from "./actions.js";
import { draftedForms, dropDraftsSavedBy, yieldToUpload } from "./drafts.js";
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
  // A whole page in reply, such as a roster's preview, has saved nothing yet.
  if (answer.ok && (redirect || action.partial)) dropDraftsSavedBy(action);
  if (answer.status === 413) return refuseAsTooLarge(action); // the page may be a proxy's
  if (redirect) {
    if (action.visit === visit || signsOut(action)) load(new URL(redirect, location.href));
    return;
  }
  const isForThisPage = isFromThisPage(action) && answer.text && !answer.headers.has("HX-Retarget");
  const show = action.partial ? showPartial : showPage;
  const isShown = isForThisPage && (await show(action, answer));
  if (!isShown && !answer.ok) refuse(action, reasonIn(answer));
}

export const showRefusal = (answer) => tell(reasonIn(answer));

function reasonIn(answer) {
  const selector = answer.headers.has("HX-Retarget") ? "p" : ".refusal, .problem";
  return parse(answer).querySelector(selector)?.textContent ?? words.failed;
}

/** The form that has the text to correct, or one that asks for its refusals, if it is in view. */
function formToRefuseIn(action) {
  const drafted = draftedForms().get(action.draft);
  if (drafted?.querySelector("textarea, input:not([type])")?.offsetParent) return drafted;
  const asking = [...document.querySelectorAll("[data-shows-refusals] form")];
  return asking.find((form) => form.getAttribute("action") === action.request?.url);
}

/** Gives the reason beside its control, or else in the notice. */
function refuse(action, reason) {
  const form = isFromThisPage(action) && formToRefuseIn(action);
  if (!form) return tell(reason);
  form.querySelector(".problem")?.remove();
  const problem = Object.assign(document.createElement("p"), { className: "problem", textContent: reason });
  problem.setAttribute("role", "alert");
  form.prepend(problem);
  problem.scrollIntoView({ block: "nearest" });
}

/** Blames the largest field. */
export function refuseAsTooLarge(action) {
  const values = action.request.fields.map(([, value]) => value);
  const [largest] = values.sort((one, other) => new Blob([other]).size - new Blob([one]).size);
  refuse(action, largest instanceof File ? words.fileTooLarge : words.textTooLarge);
}

/** A typed form keeps its reason until the site sends the whole form again. */
export function clearRefusal(form) {
  if (!form.matches("[data-typed]")) form.querySelector(".problem")?.remove();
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
  const page = parse(answer);
  // The reply's language switch carries the form and the reason, as it does without JavaScript.
  document.getElementById("language").replaceChildren(...page.querySelector("#language").children);
  const box = page.querySelector("[data-typed] textarea");
  if (box && action.request.fields.some(([, value]) => value instanceof File)) yieldToUpload(action.draft, box);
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
