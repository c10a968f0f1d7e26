// Fills a box with the name of the key that is pressed in it.

import { keyName } from "../site/keys.js";

// On the document, since a refused form is swapped for a new one.
document.addEventListener("keydown", (event) => {
  const keymap = event.target.closest(".keymap");
  if (!keymap) return;
  if (["Tab", "Shift", "Control", "Alt", "Meta"].includes(event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const name = event.key === "Backspace" ? "" : (event.shiftKey ? "Shift+" : "") + keyName(event);
  // A key does one thing, so it leaves the box where it was.
  for (const box of keymap.querySelectorAll("input")) if (box.value === name) box.value = "";
  event.target.value = name;
});
