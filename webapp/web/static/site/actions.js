// An action is one thing that the player asked for, as plain data that can be stored:
//
//   id        its `request_id`, by which the server knows a repeat
//   player    whose it is
//   path      the page that it was made on
//   visit     that page's entry in the history, which a reload keeps
//   request   { method, url, fields, multipart }, where `fields` is a list of [name, value]
//   partial   { target, swap }, if it asks for a part of the page
//   step      { selector, pressed }, if its request depends on the reply before it, and so is read in its turn
//   typed     whether its form has text in it
//   draft     the key of its form's draft, if it can have one
//   savesNothing  whether its button leaves the form's choices unused, so that the draft stays
//   secret    whether it holds a password or a file, or changes the player, and so must not outlive its page

const RAISES_REVISION = /\/(moves|undo|redo)$/;

export const players = document.documentElement.dataset.players.split(" ");
export const visit = history.state?.visit;

export function newAction(details) {
  // Plain HTTP has no `crypto.randomUUID`.
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const id = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { id, player: players[0], path: location.pathname, visit, ...details };
}

/** What a form or a link would send now, with the `pressed` values in place of its own. */
export function readRequest(source, pressed) {
  const data = source.matches("form") ? new FormData(source) : new FormData();
  for (const [name, value] of Object.entries(pressed)) data.set(name, value);
  data.delete("request_id");
  return {
    method: source.hasAttribute("hx-get") ? "GET" : "POST",
    url: source.getAttribute("hx-get") ?? source.getAttribute("hx-post") ?? source.getAttribute("action"),
    fields: [...data].filter(([, value]) => typeof value === "string" || value.name),
    multipart: source.enctype === "multipart/form-data",
  };
}

export const fieldOf = (action, name) => action.request?.fields.find(([each]) => each === name)?.[1];
export const revisionOf = (action) => Number(fieldOf(action, "revision"));
export const isFromThisPage = (action) => action.path === location.pathname;
export const raisesRevision = (action) => RAISES_REVISION.test(action.request?.url);
export const startsDaily = (action) => /\/daily$/.test(action.request?.url);
export const startsGame = (action) => startsDaily(action) || /\/new$/.test(action.request?.url);
export const signsOut = (action) => action.request?.url === "/sign-out";

/** Whether `later` was made on a board that only `earlier` would have led to. */
export function dependsOn(later, earlier) {
  return later.path === earlier.path && raisesRevision(earlier) && revisionOf(later) > revisionOf(earlier);
}

export const isSameRequest = (one, other) => one.request && other.request && meaningOf(one) === meaningOf(other);

/** Each rendering of a form has a token of its own, and each press a time, so those are left out. */
function meaningOf({ request }) {
  const fields = request.fields.filter(([name]) => name !== "csrf_token" && name !== "took");
  const describe = (_key, value) => (value instanceof File ? [value.name, value.size, value.lastModified] : value);
  return JSON.stringify([request.url, fields], describe);
}
