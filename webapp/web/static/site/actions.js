// An action is one thing that the player asked for, as plain data that can be stored:
//
//   id        its `request_id`, by which the server knows a repeat
//   kind      its form's `data-kind`, if that has one; `site/ui.html` lists the kinds
//   player    whose it is
//   path      the page that it was made on
//   visit     that page's entry in the history, which a reload keeps
//   request   { method, url, fields, multipart }, where `fields` is a list of [name, value]
//   target    its `hx-target`
//   swapping  its `hx-swap`, `hx-select` and `hx-select-oob`, as `htmx.ajax` takes them
//   step      { selector, pressed }, if its request depends on the reply before it, and so is read in its turn
//   typed     whether its form has text in it
//   draft     the key of its form's draft, if it can have one
//   savesNothing  whether its button leaves the form's choices unused, so that the draft stays
//   secret    whether it holds a password or a file, or changes the player, and so must not outlive its page

import { draftKeyOf } from "./drafts.js";
import { players } from "./storage.js";

export const visit = history.state?.visit;

/** Makes an action of the request that htmx has prepared in `ctx`. */
export function actionOf(ctx) {
  const { kind } = ctx.sourceElement.dataset;
  // Plain HTTP has no `crypto.randomUUID`.
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  return {
    id: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    kind,
    player: players[0],
    path: location.pathname,
    visit: kind === "preference" ? null : visit, // with no visit, no reply can lead away from the page
    target: `#${ctx.target.id}`,
    swapping: { swap: ctx.swap, select: ctx.select, selectOOB: ctx.selectOOB },
    savesNothing: ctx.request.submitter?.matches("[data-saves-nothing]"),
    ...(ctx.sourceElement.closest("[data-steps]") ? asStep(ctx) : asRequest(ctx)),
  };
}

function asRequest({ sourceElement: source, request: { method, action: url, body } }) {
  const request = { method, url, fields: fieldsIn(body), multipart: source.enctype === "multipart/form-data" };
  const hasPassword = Boolean(source.querySelector("[type=password]"));
  const secret = hasFile(request) || hasPassword || source.matches("[data-secret]");
  const typed = hasPassword || source.matches("[data-typed], [data-secret]");
  return { request, typed, secret, draft: draftKeyOf(source) };
}

function asStep({ sourceElement: source, sourceEvent, values }) {
  const selector = source.id ? `#${source.id}` : `[data-steps] form[action="${source.getAttribute("action")}"]`;
  const control = sourceEvent.submitter ?? sourceEvent.target; // the button that was pressed, or the changed field
  const pressed = control?.name ? { [control.name]: control.value } : {};
  return { step: { selector, pressed: { ...pressed, ...values } } };
}

/** Returns what a step's form or link would send now, or nothing if it has gone. */
export function requestOfStep({ selector, pressed }) {
  const source = document.querySelector(selector);
  if (!source) return;
  const data = source.matches("form") ? new FormData(source) : new FormData();
  for (const [name, value] of Object.entries(pressed)) data.set(name, value);
  const method = source.hasAttribute("hx-get") ? "GET" : "POST";
  return { method, url: source.getAttribute("hx-get") ?? source.getAttribute("hx-post"), fields: fieldsIn(data) };
}

/** The id that a form carries is for browsers without JavaScript, and a file with no name was never chosen. */
function fieldsIn(data) {
  return [...data].filter(([name, value]) => name !== "request_id" && (typeof value === "string" || value.name));
}

export const hasFile = (request) => request.fields.some(([, value]) => value instanceof File);
export const fieldOf = (action, name) => action.request?.fields.find(([each]) => each === name)?.[1];
export const revisionOf = (action) => Number(fieldOf(action, "revision"));
export const isFromThisPage = (action) => action.path === location.pathname;
export const raisesRevision = ({ kind }) => ["move", "undo", "redo"].includes(kind);

export const isSameRequest = (one, other) => one.request && other?.request && meaningOf(one) === meaningOf(other);

/** Each rendering of a form has a token of its own, and each press a time, so those are left out. */
function meaningOf({ request }) {
  const fields = request.fields.filter(([name]) => name !== "csrf_token" && name !== "took");
  const describe = (_key, value) => (value instanceof File ? [value.name, value.size, value.lastModified] : value);
  return JSON.stringify([request.url, fields], describe);
}
