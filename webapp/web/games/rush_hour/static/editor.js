// Adds dragging and arrow keys to the editor. Each stroke is still one press of its form.

const form = document.getElementById("tools");
const pencils = () => [...document.querySelectorAll(".pencil")];
const pencilAt = (event) => document.elementFromPoint(event.clientX, event.clientY)?.closest(".pencil");
const size = () => Number(document.querySelector(".lot").dataset.size);
const place = (pencil) => [pencil.value % size(), Math.floor(pencil.value / size())];

let start = null;

function trace(end) {
  const within = (pencil) =>
    place(pencil).every((at, axis) => (at - place(start)[axis]) * (at - place(end)[axis]) <= 0);
  for (const pencil of pencils()) pencil.classList.toggle("traced", Boolean(start && end) && within(pencil));
}

document.addEventListener("pointerdown", (event) => {
  start = event.button ? null : pencilAt(event);
});

document.addEventListener("pointermove", (event) => start && trace(pencilAt(event)));

document.addEventListener("pointerup", (event) => {
  const end = pencilAt(event);
  if (start && end && end !== start) {
    htmx.ajax("GET", form.action, { source: form, values: { anchor: start.value, cell: end.value } });
  }
  start = null;
  trace(null);
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size(), ArrowDown: size() }[event.key];
  if (!step || !event.target.matches(".pencil")) return;
  event.preventDefault();
  pencils()[Number(event.target.value) + step]?.focus();
});

// A morph leaves a control as the user set it, but the server may have refused or changed that.
document.addEventListener("outbox:done", () => form.reset());
