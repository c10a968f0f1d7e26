// Makes a change of language come back to the same page, with what has been typed into it.

import { forget, store, stored } from "./storage.js";

const NEVER_CARRIED = ["csrf_token", "request_id"];
const CHOICES = "choices-across-languages";

const form = document.getElementById("language");

function carry(typed) {
  const passwords = [...typed.querySelectorAll("[type=password]")].map((field) => field.name);
  const own = [...form.elements].map((field) => field.name);
  const skipped = [...NEVER_CARRIED, ...passwords, ...own];
  for (const [name, value] of new FormData(typed)) {
    if (skipped.includes(name) || value instanceof File) continue;
    const field = Object.assign(document.createElement("input"), { type: "hidden", name, value });
    field.toggleAttribute("data-carried", true);
    form.append(field);
  }
}

// The server fills in a typed form again. What is ticked or picked in any other is put back here.
const choices = () => [
  ...document.querySelectorAll("main form:not([data-typed]) :is(select, [type=radio], [type=checkbox])"),
];
const stateOf = (choice) => (choice.matches("select") ? "value" : "checked");

function restoreChoices() {
  const { path, states } = stored(CHOICES) ?? {};
  forget(CHOICES);
  if (path !== location.pathname || states.length !== choices().length) return;
  for (const [index, choice] of choices().entries()) choice[stateOf(choice)] = states[index];
}

restoreChoices();

form.addEventListener("submit", () => {
  store(CHOICES, { path: location.pathname, states: choices().map((choice) => choice[stateOf(choice)]) });
  form.elements.next.value = location.pathname + location.search;
  const typed = document.querySelector("form[data-typed]");
  if (!typed) return;
  for (const field of form.querySelectorAll("[data-carried]")) field.remove();
  carry(typed);
});
