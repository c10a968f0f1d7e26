// Picking a piece and its cell, by click, drag or keys. The server says where each piece may go.

import { askToWait, board, isBoardUnknown, onBoard, pendingMoves, play, refuse } from "../site/board.js";
import { isPlain, isShown, keyName } from "../site/keys.js";
import "./sounds.js";

const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };
const DRAG_THRESHOLD = 8; // pixels; less is a tap

const cells = () => [...board.querySelectorAll("button.cell")];
const words = () => document.getElementById("words").dataset;
const isThinking = () => isShown(board.querySelector(".before-reply"));
const isWaiting = () => pendingMoves().length > 0 || isBoardUnknown();
const isStepKey = (name) => Boolean(board.querySelector(`[data-key~="${name}"]`));
const canPlay = () => "playing" in board.dataset && !isWaiting() && !isThinking();

let selected = null;
let drag = null;
let revision = null;

function select(button) {
  selected = button;
  // On the analysis board, a picked piece narrows the results to its own.
  for (const result of board.querySelectorAll("[data-from]"))
    result.hidden = button && result.dataset.from !== button.dataset.source;
  for (const source of board.querySelectorAll("[data-source]")) source.setAttribute("aria-pressed", source === button);
  for (const [index, cell] of cells().entries())
    cell.classList.toggle("lit", Boolean(button?.dataset.targets.includes(index)));
}

function press(button) {
  if (button.matches(".lit")) {
    const { source } = selected.dataset;
    play(`${source}${selected.matches(".cell") ? "-" : ""}${cells().indexOf(button)}`);
  } else if (button === selected) select(null);
  else if (selected && button.matches(".cell")) refuse(button, words().tooSmall);
  else if (button.dataset.source) select(button);
  else refuse(button, words()[button.dataset.refusal]);
}

board.addEventListener("click", (event) => {
  const button = event.target.closest(".arena button, .arena [data-refusal]");
  if (!button) return;
  event.preventDefault();
  if (drag?.carried) return;
  if (canPlay()) press(button);
  else if (isWaiting()) askToWait();
});

board.addEventListener("pointerdown", (event) => {
  const source = event.target.closest("[data-source]");
  if (source && isWaiting()) askToWait();
  drag = source && canPlay() && !event.button ? { source, start: event } : null;
});

document.addEventListener("pointermove", (event) => {
  if (drag?.start.pointerId !== event.pointerId) return;
  if (!drag.carried) {
    if (Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) < DRAG_THRESHOLD) return;
    select(drag.source);
    // A copy is carried, so that lifting a piece shows nothing of what is under it.
    drag.carried = drag.source.querySelector(".piece").cloneNode(true);
    drag.carried.setAttribute("class", `piece carried ${drag.carried.classList[1]}`);
    drag.carried.removeAttribute("id");
    drag.carried.style.width = `${cells()[0].clientWidth}px`;
    document.body.append(drag.carried);
  }
  Object.assign(drag.carried.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
});

function drop(event) {
  const { carried, source } = drag ?? {};
  setTimeout(() => {
    drag = null; // after the click that may follow
  });
  if (!carried) return;
  carried.remove();
  const cell =
    event.type === "pointerup" && document.elementFromPoint(event.clientX, event.clientY)?.closest("button.cell");
  if (cell && cell !== source && canPlay()) press(cell);
}

document.addEventListener("pointerup", drop);
document.addEventListener("pointercancel", drop);

document.addEventListener("keydown", (event) => {
  if (!isPlain(event)) return;
  const name = keyName(event);
  const button = /^[sml]$/.test(name) ? board.querySelector(`.to-move .slot.${name.toUpperCase()}`) : cells()[name - 1];
  if (button && isWaiting()) askToWait();
  if (!canPlay()) return;
  if (button) {
    button.focus();
    press(button);
  } else if (name === "Escape") select(null);
  else if (name in ARROWS && !isStepKey(name)) moveFocus(ARROWS[name]);
  else return;
  event.preventDefault();
});

function moveFocus(step) {
  const here = cells().indexOf(document.activeElement);
  const wraps = Math.abs(step) === 1 && Math.floor((here + step) / 3) !== Math.floor(here / 3);
  if (here < 0) cells()[4].focus();
  else if (!wraps) cells()[here + step]?.focus();
}

// An offer that arrives should not knock the piece out of the player's hand.
onBoard(() => {
  const unchanged = revision === board.dataset.revision && selected?.dataset.source;
  select(unchanged ? selected : board.querySelector('.arena [aria-pressed="true"]'));
  revision = board.dataset.revision;
});
