// Fills a box with the name of the key that is pressed in it, and says what is left without one.

import { keyName } from "../site/keys.js";
import { fill } from "../site/notice.js";
import "./trial.js";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];

let loneModifier = null; // until another key goes down with it

const note = () => document.getElementById("keymap-note");
const boxes = () => [...document.querySelectorAll(".keymap input")];

function warnOfActionsWithNoKey() {
  const hasKey = (action) => boxes().some((box) => box.dataset.action === action && box.value);
  const labels = [...document.querySelectorAll(".keymap [data-needed]")];
  const bare = labels.filter((label) => !hasKey(label.dataset.needed)).map((label) => label.textContent);
  note().textContent = bare.length ? fill(note().dataset.noKey, { actions: bare.join(", ") }) : "";
}

// On the document, since a refused form is swapped for a new one.
document.addEventListener("keydown", (event) => {
  if (!event.target.closest(".keymap")) return;
  loneModifier = MODIFIERS.includes(event.key) ? event.key : null;
  if (event.key === "Tab" || loneModifier || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const name = event.key === "Backspace" ? "" : (event.shiftKey ? "Shift+" : "") + keyName(event);
  // A key does one thing, so it leaves the box where it was.
  for (const box of boxes()) if (box.value === name) box.value = "";
  event.target.value = name;
  event.target.dispatchEvent(new Event("input", { bubbles: true })); // for the form's draft
  warnOfActionsWithNoKey();
});

document.addEventListener("keyup", (event) => {
  if (event.key === loneModifier && event.target.closest(".keymap")) note().textContent = note().dataset.modifier;
});

// An input method would type into the box as well. It leaves a read-only one alone.
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".keymap input")) target.readOnly = true;
});
