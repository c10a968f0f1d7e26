// The player's settings as the page brought them: what each key does, and whether there is sound.

import { fieldOf } from "../site/actions.js";
import { keyName } from "../site/keys.js";
import { waiting } from "../site/outbox.js";
import { sound } from "./sound.js";

const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "Shift+": "⇧" };

export const controls = JSON.parse(document.getElementById("controls").textContent);
const unsentSwitch = waiting.findLast((action) => action.kind === "preference" && fieldOf(action, "sound"));
if (unsentSwitch) controls.sound = fieldOf(unsentSwitch, "sound") === "true";

export function actionFor(event) {
  const names = [event.shiftKey && `Shift+${keyName(event)}`, keyName(event)];
  const actions = Object.keys(controls.keys);
  return names.map((name) => actions.find((action) => controls.keys[action].includes(name))).find(Boolean);
}

export function hear(name) {
  if (controls.sound) sound(name, controls.volume);
}

export function label() {
  for (const key of document.querySelectorAll("[data-keys-for]")) {
    const name = controls.keys[key.dataset.keysFor][0] ?? "";
    key.textContent = name.replace(/Arrow\w+|Shift\+|\b\w$/g, (part) => SYMBOLS[part] ?? part.toUpperCase());
  }
  document.getElementById("mute")?.setAttribute("aria-pressed", !controls.sound);
}

export function toggleSound() {
  controls.sound = !controls.sound;
  label();
  const form = document.getElementById("sound");
  htmx.ajax("POST", form.action, { source: form, values: { sound: controls.sound } });
}
