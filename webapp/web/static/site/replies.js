// An htmx extension for replies that come late, refuse an action or leave parts out. htmx swaps and redirects as usual.

import { hasFile, isFromThisPage, visit } from "./actions.js";
import { noteLeaving } from "./connection.js";
import { isBoardAway } from "./cover.js";
import { draftedForms, dropDraftsSavedBy, yieldToUpload } from "./drafts.js";
import { offerWays, tell, words } from "./notice.js";

htmx.registerExtension("replies", {
  htmx_after_request(_source, { ctx }) {
    if (!ctx.action) return;
    // A whole page in reply, such as a roster's preview, has saved nothing yet.
    if (ctx.response.raw.ok && (ctx.hx.redirect || !ctx.select)) dropDraftsSavedBy(ctx.action);
    if (ctx.hx.redirect) prepareRedirect(ctx);
  },

  htmx_before_swap(_source, { ctx, tasks: [{ fragment }] }) {
    if (ctx.action && !isWanted(ctx)) return false;
    const box = fragment.querySelector("[data-typed] textarea");
    if (box && ctx.select && hasFile(ctx.action.request)) yieldToUpload(ctx.action.draft, box);
    if (ctx.hx.replaceurl) replaceAddress(ctx.hx.replaceurl);
    ctx.focused = document.activeElement?.id;
  },

  // `hx-preserve` would take the element out and put it back, which in Safari loses a press or an open question.
  htmx_before_morph_node(_element, { oldNode, newNode }) {
    if (oldNode.matches("details[open]")) newNode.setAttribute("open", ""); // as the player has left it
    return !newNode.hasAttribute("data-unchanged");
  },

  htmx_after_swap(_source, { ctx }) {
    ctx.isShown = true;
    // An element that a swap moves or replaces loses the keyboard's focus.
    if (ctx.focused && document.activeElement === document.body) {
      document.getElementById(ctx.focused)?.focus({ preventScroll: true });
    }
    if (ctx.select) document.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  },

  htmx_finally_request(_source, { ctx }) {
    if (!ctx.action || !ctx.response || ctx.response.raw.ok || ctx.isShown) return;
    if (ctx.response.raw.headers.has("Asobiba-Paused")) return; // the outbox sends it again
    // The page that says so may be a proxy's.
    if (ctx.response.status === 413) refuseAsTooLarge(ctx.action);
    else refuse(ctx.action, reasonIn(ctx));
    offerWays(parse(ctx.text).querySelector(".ways"));
  },
});

/** A redirect is followed only from the page that asked, but a sign-out must take its player off any page. */
function prepareRedirect(ctx) {
  if (ctx.action.visit !== visit && ctx.action.kind !== "sign-out") return dropRedirect(ctx);
  noteLeaving();
  const url = new URL(ctx.hx.redirect, location.href);
  if (ctx.action.kind === "discard") {
    dropRedirect(ctx);
    location.replace(url);
  } else if (url.hash && url.pathname === location.pathname && url.search === location.search) {
    // A browser only scrolls to an anchor of the page that it is on, but the page has changed.
    location.assign(url);
    ctx.hx.refresh = "true";
  }
}

function dropRedirect(ctx) {
  ctx.hx.redirect = null;
  ctx.text = "";
}

function isWanted({ action, text, select, hx, response }) {
  const isNotice = hx.retarget || response.status === 413;
  if (!text || isNotice || !isFromThisPage(action) || !document.querySelector(action.target)) return false;
  if (action.target === "#board" && isBoardAway()) return false; // the whole board is fetched after the pause
  if (!select) return true;
  // A refused form comes back as a whole page, which is shown for the sake of its text. It never replaces a board.
  return action.visit === visit && (action.typed || response.raw.ok) && !document.getElementById("board");
}

const parse = (text) => new DOMParser().parseFromString(text, "text/html");

export function reasonIn({ text, hx }) {
  return parse(text).querySelector(hx.retarget ? "p" : ".refusal, .problem")?.textContent ?? words.failed;
}

/** Returns the form that has the text to correct, or one that asks for its refusals, if it is in view. */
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

/** htmx's own history is off, since it would wipe the stamp that `history.js` puts on each entry. */
function replaceAddress(address) {
  try {
    history.replaceState(history.state, "", address);
  } catch {
    // Safari allows only so many in a short time. The next one puts it right.
  }
}
