// What every page gains from JavaScript: the outbox, drafts, live updates, shortcuts, copy buttons and local times.

import "./awake.js";
import "./live.js";
import "./onward.js";
import { isAsking, isShown, isTaken, isTyping, keyName } from "./keys.js";
import { waiting } from "./outbox.js";

document.documentElement.classList.add("scripted");
if (!("popover" in HTMLElement.prototype)) import("./popovers.js");

function shortcutName(event) {
  const name = keyName(event);
  if (!event.ctrlKey && !event.metaKey) return name;
  const isRedo = event.shiftKey && name === "z";
  return isRedo ? "Control+y" : `Control+${name}`;
}

// A key clicks the element that names it in `data-key`. The window hears it after a game's own keys.
window.addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || isTyping(event) || isTaken(event) || isAsking()) return;
  const target = document.querySelector(`[data-key~="${CSS.escape(shortcutName(event))}"]`);
  if (!isShown(target)) return;
  event.preventDefault();
  // A held key goes at the line's pace, or it would go on acting long after it was let go.
  if (!event.repeat || !waiting.length) target.click();
});

// A popover is not modal, so Tab would leave an open question for the page behind it.
window.addEventListener("keydown", (event) => {
  if (event.key !== "Tab" || !isAsking()) return;
  const question = document.querySelector(".question:popover-open");
  const stops = [...question.querySelectorAll("a[href], button, input, select, textarea")].filter(isShown);
  const current = stops.indexOf(document.activeElement);
  // A group of radio buttons is one stop, which is its checked button.
  const isInFirstGroup = stops[0].type === "radio" && stops[0].name === document.activeElement.name;
  const isLeaving = event.shiftKey ? current === 0 || isInFirstGroup : current === stops.length - 1;
  if (current >= 0 && !isLeaving) return;
  event.preventDefault();
  const first = stops.find((stop) => stop.name === stops[0].name && stop.checked) ?? stops[0];
  (event.shiftKey ? stops.at(-1) : first).focus();
});

// A page's address may have changed since it was loaded, as the editor's does with each stroke.
document.getElementById("language").addEventListener("submit", ({ target }) => {
  target.elements.next.value = location.pathname + location.search;
});

const DOUBLE_TAP = 3000; // milliseconds
const sentAt = new WeakMap();

// A form without `hx-post` is sent by the browser, which would show only the reply to a second tap.
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (event.timeStamp - (sentAt.get(event.target) ?? -Infinity) < DOUBLE_TAP) event.preventDefault();
  else sentAt.set(event.target, event.timeStamp);
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[aria-disabled]")) event.preventDefault();
});

/** Returns whether it worked. If not, the text is at least left selected. */
async function copy(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A school's site on plain HTTP has no clipboard API, and elsewhere it may be refused.
    return Boolean(document.execCommand?.("copy"));
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.matches("[data-print]")) window.print();
  if (!target.matches("[data-copied]")) return;
  if (await copy(target.previousElementSibling)) target.textContent = target.dataset.copied;
});

// A browser writes the days of the week in kanji.
const DAY = document.documentElement.lang === "ja-Hira" ? { month: "numeric", day: "numeric" } : { weekday: "short" };
const STYLES = {
  date: { dateStyle: "medium" },
  time: { ...DAY, hour: "numeric", minute: "2-digit" },
  both: { dateStyle: "medium", timeStyle: "short" },
};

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
