// Keeps what was typed, picked or drawn until it has been saved, whatever pages come in between.
// A draft lasts no longer than its tab, and is thrown away as soon as someone else is playing there.
// Passwords and files are never kept. Without JavaScript, `typed_forms.py` shows a refused form again.
//
// A form's draft has `{ typed, base }` for each field that was changed, where `base` is what the site had put in it.
// If the site now puts something else there, that is newer, and wins.

import { players, thisTab } from "./storage.js";

const PREFIX = "draft:";
const NEVER_KEPT = "[type=password], [type=file], [type=hidden], [name=pictures], [readonly]";

const bases = new Map(); // by form and field, so that they are still known after a refusal has filled the form in

export const draftOf = (key) => thisTab.stored(PREFIX + key)?.content;

/** A `brief` draft is kept only while its form is on the page. */
export function keepDraft(key, content, brief = false) {
  // If there is no room, an older draft must not pass for this one.
  if (!thisTab.store(PREFIX + key, { player: players[0], content, brief })) dropDraft(key);
}

const dropDraft = (key) => thisTab.forget(PREFIX + key);

function draftKeys() {
  const keys = thisTab.storedKeys().filter((key) => key.startsWith(PREFIX));
  return keys.map((key) => key.slice(PREFIX.length));
}

const pathOf = (address) => new URL(address, location.href).pathname;
const actionOf = (form) => pathOf(form.getAttribute("action") ?? "");

function controlsOf(form) {
  const isKept = (control) =>
    control.name && control.matches("input, select, textarea") && !control.matches(NEVER_KEPT);
  return [...form.elements].filter(isKept);
}

/** The page's forms that have drafts, by key. A question starts afresh, and steps are kept in the page's address. */
export function draftedForms() {
  const forms = [...document.querySelectorAll("main form")].filter(
    (form) => !form.closest(".question, [data-steps]") && controlsOf(form).length,
  );
  const keyOf = (form) => {
    const namesakes = forms.filter((other) => actionOf(other) === actionOf(form));
    return `${actionOf(form)} ${namesakes.indexOf(form)}`;
  };
  return new Map(forms.map((form) => [keyOf(form), form]));
}

export const draftKeyOf = (form) => [...draftedForms()].find(([, each]) => each === form)?.[0];

/** A field is one control, or all the radio buttons of one name. */
function fieldsOf(form) {
  const controls = controlsOf(form);
  return new Map(controls.map(({ name }) => [name, controls.filter((control) => control.name === name)]));
}

const isTicked = (control) => control.matches("[type=radio], [type=checkbox]");

function typedIn(field) {
  return (isTicked(field[0]) ? field.find((control) => control.checked) : field[0])?.value ?? null;
}

function servedIn(field) {
  const [first] = field;
  if (isTicked(first)) return field.find((control) => control.defaultChecked)?.value ?? null;
  if (!first.options) return first.defaultValue;
  return ([...first.options].find((option) => option.defaultSelected) ?? first.options[0])?.value ?? null;
}

function fill(field, typed) {
  const [first] = field;
  const choices = isTicked(first) ? field : first.options;
  const isOffered = !choices || typed === null || [...choices].some((choice) => choice.value === typed);
  if (!isOffered || typedIn(field) === typed) return;
  if (isTicked(first)) for (const control of field) control.checked = control.value === typed;
  else first.value = typed;
  first.closest("details")?.toggleAttribute("open", true); // nothing is sent that cannot be seen
}

/** Whether the site filled the form in from what was posted, as after a refusal, and not from what it has stored. */
function isEcho(form) {
  const posted = document.querySelector("#language [name=typed]");
  return Boolean(posted) && pathOf(posted.value) === actionOf(form);
}

function keepFields(key, form, fields) {
  // A search is not work, and whoever says who they are is not yet the player whose draft it would be.
  const isBrief = form.getAttribute("method") !== "post" || form.matches("[data-asks-who]");
  if (Object.keys(fields).length) keepDraft(key, fields, isBrief);
  else dropDraft(key);
}

function note({ target: { form } }) {
  const key = form && draftKeyOf(form);
  if (!key) return;
  const fields = draftOf(key) ?? {};
  for (const [name, field] of fieldsOf(form)) {
    const typed = typedIn(field);
    const base = name in fields ? fields[name].base : (bases.get(`${key} ${name}`) ?? servedIn(field));
    if (typed === base && typed === servedIn(field)) delete fields[name];
    else fields[name] = { typed, base };
  }
  keepFields(key, form, fields);
}

function restoreDrafts() {
  for (const [key, form] of draftedForms()) {
    const fields = draftOf(key) ?? {};
    for (const [name, field] of fieldsOf(form)) {
      if (!isEcho(form)) bases.set(`${key} ${name}`, servedIn(field));
      if (!(name in fields)) continue;
      if (isEcho(form) || fields[name].base === servedIn(field)) fill(field, fields[name].typed);
      else delete fields[name];
    }
    keepFields(key, form, fields);
  }
}

/** The site has put an uploaded file's text in the form's box, and what it says is about that text. */
export function yieldToUpload(key, box) {
  const fields = draftOf(key);
  if (!fields?.[box.name] || fields[box.name].typed === box.defaultValue) return;
  delete fields[box.name];
  keepDraft(key, fields);
}

/** Another form may have sent the fields, as the one under a roster's preview does. */
export function dropDraftsSavedBy({ draft, request, savesNothing }) {
  if (savesNothing) return;
  const isSent = (key) =>
    key.startsWith(`${pathOf(request.url)} `) && request.fields.some(([name]) => name in (draftOf(key) ?? {}));
  for (const key of draftKeys()) {
    if (key === draft || (!draft && isSent(key))) dropDraft(key);
  }
}

function dropUnwanted() {
  const shown = draftedForms();
  for (const key of draftKeys()) {
    const { player, brief } = thisTab.stored(PREFIX + key) ?? {};
    if (!players.includes(player) || (brief && !shown.has(key))) dropDraft(key);
  }
}

dropUnwanted();
restoreDrafts();
document.addEventListener("input", note);
document.addEventListener("htmx:after:swap", restoreDrafts);
