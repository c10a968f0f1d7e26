// What every page gains from JavaScript: key shortcuts, copy buttons and local times.

import { isTaken, isTyping, keyName } from "./keys.js";

document.documentElement.classList.add("scripted");

// A key clicks the element that names it in `data-key`. The window hears it after a game's own keys.
window.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || isTyping(event) || isTaken(event)) return;
  const name = (event.ctrlKey || event.metaKey ? "Control+" : "") + keyName(event);
  const target = document.querySelector(`[data-key~="${CSS.escape(name)}"]`);
  if (!target?.checkVisibility({ visibilityProperty: true })) return;
  event.preventDefault();
  target.click();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[aria-disabled]")) event.preventDefault();
});

document.addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copied]")) return;
  const field = target.previousElementSibling;
  field.select();
  // A school's site on plain HTTP has no clipboard API.
  await (navigator.clipboard?.writeText(field.value) ?? document.execCommand("copy"));
  target.textContent = target.dataset.copied;
});

// A double click on "Play" should start one game.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post") return;
  if (event.timeStamp - form.sentAt < 700) event.preventDefault();
  form.sentAt = event.timeStamp;
});

const STYLES = { date: { dateStyle: "medium" }, time: { weekday: "short", hour: "numeric", minute: "2-digit" } };

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(
      document.documentElement.lang,
      STYLES[time.dataset.local],
    );
  }
}

showLocalTimes();
document.addEventListener("htmx:after:swap", showLocalTimes);
