// Adds dragging and arrow keys to the editor, and keeps its drawing. Each stroke is still one press of its form.

import { draftOf, keepDraft } from "../site/drafts.js";
import { waiting } from "../site/outbox.js";

const DRAFT = "rush-hour-editor"; // the editor's address, which holds the drawing and its history

const sketch = document.getElementById("sketch");
const form = document.getElementById("tools");
const pencils = () => [...document.querySelectorAll(".pencil")];
const pencilAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".pencil");
const cars = () => [...document.querySelectorAll(".lot .car")];
const size = () => Number(document.querySelector(".lot").dataset.size);
const place = (pencil) => [pencil.value % size(), Math.floor(pencil.value / size())];

let start = null;
let carried = null; // the car that the drag moves, if it does not draw
let wayOut = null; // the link that was pressed while strokes were on their way

/** The wall and the eraser work on top of cars, and the red car can be drawn over another. */
function carToCarry(pencil) {
  const car = cars().find((each) => each.dataset.car === pencil.dataset.holds);
  const tool = form.elements.tool.value;
  return ["car", "move"].includes(tool) || (tool === "red" && car?.matches(".red")) ? car : null;
}

function trace(end) {
  const within = (pencil) =>
    place(pencil).every((at, axis) => (at - place(start)[axis]) * (at - place(end)[axis]) <= 0);
  for (const pencil of pencils()) pencil.classList.toggle("traced", Boolean(start && end) && within(pencil));
}

/** Shows the car where it would be put down, which is never past the kerb. */
function carry(end) {
  const [length, x, y] = /length-(\d) x-(\d+) y-(\d+)/.exec(carried.className).slice(1).map(Number);
  const extent = carried.matches(".across") ? [length, 1] : [1, length];
  for (const [axis, name] of ["--x", "--y"].entries()) {
    const wanted = [x, y][axis] + place(end)[axis] - place(start)[axis];
    carried.style.setProperty(name, Math.max(0, Math.min(wanted, size() - extent[axis])));
  }
  carried.classList.add("carried");
}

function putBack(car) {
  car?.removeAttribute("style");
  car?.classList.remove("carried");
}

function endDrag() {
  start = carried = null;
  trace(null);
}

document.addEventListener("pointerdown", (event) => {
  start = event.button ? null : pencilAt(event);
  carried = start && carToCarry(start);
});

document.addEventListener("pointermove", (event) => {
  if (!start) return;
  const end = pencilAt(event);
  if (!carried) trace(end);
  else if (end) carry(end);
  else putBack(carried);
});

document.addEventListener("pointerup", (event) => {
  const end = pencilAt(event);
  if (start && end && end !== start) {
    const values = { [carried ? "grab" : "anchor"]: start.value, cell: end.value };
    htmx.ajax("GET", form.action, { source: form, values });
  } else putBack(carried);
  endDrag();
});

document.addEventListener("pointercancel", () => {
  putBack(carried);
  endDrag();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size(), ArrowDown: size() }[event.key];
  if (!step || !event.target.matches(".pencil")) return;
  event.preventDefault();
  pencils()[Number(event.target.value) + step]?.focus();
});

// The buttons are as of the server's last answer, and a stroke that is on its way can be undone too.
document.addEventListener("outbox:queued", ({ detail: { action } }) => {
  const opposite = action.step?.pressed.do === "undo" ? "redo" : "undo";
  wayOut = null; // the player has gone on to something else
  if (action.step) document.getElementById(opposite).removeAttribute("aria-disabled");
});

document.addEventListener("outbox:done", () => {
  form.reset(); // a morph leaves a control as the user set it, but the server may have refused or changed that
  if (!waiting.length && !carried) cars().forEach(putBack);
  sketch.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  keepDrawing();
  if (isDrawing()) return;
  if (wayOut) wayOut.click();
  else askAgainIfQueued();
  wayOut = null;
});

/** Make it harder is still waiting for its search. Any other stroke ends the wait, since its reply lacks the mark. */
function askAgainIfQueued() {
  if (!sketch.hasAttribute("data-queued")) return;
  sketch.removeAttribute("data-queued"); // so that a refusal, which swaps nothing in, ends the wait too
  document.getElementById("harder").click();
}

const isDrawing = () => waiting.some((action) => action.step);

// Until the last stroke is answered, Publish and Export lead to the level without it, and the draft lacks it too.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#']), #languages button");
  if (!link || !isDrawing()) return;
  event.preventDefault();
  wayOut = link;
});

function keepDrawing() {
  if (form.elements.history.value) keepDraft(DRAFT, sketch.dataset.address);
}

/** Goes on from the kept drawing. A level that the address names takes its place as one more step, to be undone. */
function resumeDrawing() {
  const asked = new URLSearchParams(location.search);
  const kept = draftOf(DRAFT);
  if (kept && !asked.has("history") && !isDrawing()) {
    const opening = asked.has("board") ? `&${new URLSearchParams({ do: "open", level: asked })}` : "";
    sketch.inert = true;
    location.replace(kept + opening);
  } else if (!kept || asked.get("do") === "open") {
    keepDrawing();
    if (kept) history.replaceState(history.state, "", sketch.dataset.address);
  }
}

resumeDrawing();
window.addEventListener("load", askAgainIfQueued);
