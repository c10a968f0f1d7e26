// Turns every POST form, and everything that htmx would send for the player, into an action for the outbox.

import { newAction, readRequest } from "./actions.js";
import { fetchUntilAnswered } from "./connection.js";
import { draftKeyOf } from "./drafts.js";
import { enqueue, predictedRevision, waiting, withdrawSteps } from "./outbox.js";
import { clearRefusal, refuseAsTooLarge } from "./replies.js";

const LARGEST_REQUEST = 1_000_000; // bytes, as in `typed_forms.py`
const LONG_SEARCH = 30_000;

const sources = new WeakMap(); // the form or link of each action that was made here

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.sourceEvent.type === "load") return loadPatiently(ctx);
  event.preventDefault();
  const partial = { target: `#${ctx.target.id}`, swap: ctx.swap };
  queue(ctx.sourceElement, ctx.sourceEvent, ctx.values, partial);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (form.matches("[data-direct]")) return stopDoubleTap(event);
  event.preventDefault();
  queue(form, event, {}, null);
});

const DOUBLE_TAP = 3000; // milliseconds
const sentAt = new WeakMap();

// A browser shows only the reply to the second, and a new password is only in the first.
function stopDoubleTap(event) {
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < DOUBLE_TAP) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
}

function queue(source, event, values, partial) {
  const pressed = { ...fieldsOf(event.submitter ?? event.target), ...values };
  if (source.elements?.revision) pressed.revision = predictedRevision();
  source.closest(".question")?.hidePopover?.();

  const isStep = source.closest("[data-steps]");
  const action = newAction({ partial, ...(isStep ? asStep(source, pressed) : asRequest(source, pressed)) });
  if (event.submitter?.matches("[data-saves-nothing]")) action.savesNothing = true;
  if (action.request && sizeOf(action.request) > LARGEST_REQUEST) return refuseAsTooLarge(action);
  clearRefusal(source);
  if (isStep && event.type === "input") withdrawSteps(action.step.selector);
  enqueue(action);
  if (!waiting.includes(action)) return;
  sources.set(action, source);
  source.classList.add("htmx-request");
}

function sizeOf({ fields, multipart }) {
  return multipart ? new Blob(fields.flat()).size : String(new URLSearchParams(fields)).length;
}

/** The name and value of the button that was pressed, or of the field that was changed. */
function fieldsOf(control) {
  return control?.matches("button[name], input[name], select[name]") ? { [control.name]: control.value } : {};
}

function asStep(source, pressed) {
  const selector = source.id ? `#${source.id}` : `[data-steps] form[action="${source.getAttribute("action")}"]`;
  return { step: { selector, pressed } };
}

function asRequest(source, pressed) {
  const request = readRequest(source, pressed);
  const hasFile = request.fields.some(([, value]) => value instanceof File);
  const hasPassword = Boolean(source.querySelector("[type=password]"));
  const secret = hasFile || hasPassword || source.matches("[data-secret]");
  const typed = hasPassword || source.matches("[data-typed], [data-secret]");
  return { request, typed, secret, draft: draftKeyOf(source) };
}

/** What a page loads by itself is no action, and must not hold one up. It too takes only the site's own answer. */
function loadPatiently(ctx) {
  const patience = { slowAfter: LONG_SEARCH, firstTimeout: LONG_SEARCH, isWanted: () => ctx.target.isConnected };
  ctx.request.timeout = 0;
  ctx.fetch = async (url, { headers }) => {
    const answer = await fetchUntilAnswered(url, { headers }, patience);
    return answer ? new Response(answer.text, { status: answer.status }) : new Response(null, { status: 204 });
  };
}

document.addEventListener("outbox:done", ({ detail: { action } }) => {
  sources.get(action)?.classList.remove("htmx-request");
});

// htmx would start on a timer, and until then its forms would pass for plain ones.
document.addEventListener("DOMContentLoaded", () => htmx.initialize());
