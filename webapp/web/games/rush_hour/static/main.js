// Dragging, keys and buttons. Each ends in one slide of any length.

import "./stopwatch.js";
import {
  askToWait,
  board,
  isBoardUnknown,
  onBoard,
  onceStarted,
  pendingMoves,
  play,
  refuse,
  say,
} from "../site/board.js";
import { isPlain, keyName } from "../site/keys.js";
import { soundsOf } from "../site/mute.js";
import { fill } from "../site/notice.js";
import { cars, isAcross, isCleared, leadingCell, lot, obstacleAt, park, reach, show, unpark } from "./lot.js";

const ARROWS = { ArrowLeft: [true, -1], ArrowRight: [true, 1], ArrowUp: [false, -1], ArrowDown: [false, 1] };
const DRAG_THRESHOLD = 0.12; // of a cell; less is a tap
const TONES = {
  slid: ["triangle", 196, 262, 0.11, 0.06],
  blocked: ["sine", 131, 98, 0.12, 0.08],
  cleared: ["triangle", 392, 1175, 0.45, 0.06],
};

const sound = soundsOf("rush-hour");
const words = () => document.getElementById("words").dataset;
const carOf = (event) => (!lot() || isCleared() ? null : event.target.closest("button.car"));
const direction = (car, distance) => (isAcross(car) ? ["left", "right"] : ["up", "down"])[Number(distance > 0)];

let held = null; // the car in hand and how far it has been taken: { car, distance, drag? }
let selected = null;

function sentence(car, distance) {
  return fill(words()[direction(car, distance)], { car: car.dataset.car, steps: Math.abs(distance) });
}

function slide(car, distance) {
  held = null;
  park(car, distance);
  if (!distance) return;
  select(null);
  sound(isCleared() ? TONES.cleared : TONES.slid);
  play(`${car.dataset.car}${distance > 0 ? "+" : ""}${distance}`);
}

function letGo() {
  if (held) slide(held.car, Math.round(held.distance));
}

function putBack() {
  if (held) slide(held.car, 0);
}

function refuseAt(car, distance) {
  sound(TONES.blocked);
  refuse(car, obstacleAt(car, leadingCell(car, distance))?.matches(".exit") ? words().keptClear : words().blocked);
}

/** Shows a button on each bay that the car can reach. */
function select(car) {
  selected = car;
  for (const stop of lot().querySelectorAll(".stop")) stop.remove();
  for (const each of cars()) each.setAttribute("aria-pressed", each === car);
  if (!car) return;
  const [least, most] = reach(car);
  for (let distance = most; distance >= least; distance--) {
    if (!distance) continue;
    const [x, y] = leadingCell(car, distance);
    const stop = document.createElement("button");
    stop.className = `stop ${direction(car, distance)} x-${x} y-${y}`;
    stop.setAttribute("aria-label", sentence(car, distance));
    stop.addEventListener("click", () => {
      car.focus();
      slide(car, distance);
    });
    car.after(stop);
  }
}

board.addEventListener("pointerdown", (event) => {
  const car = carOf(event);
  if (!car || event.button || held?.drag) return;
  if (isBoardUnknown()) return askToWait();
  letGo();
  car.setPointerCapture(event.pointerId);
  held = { car, distance: 0, drag: { start: event, range: reach(car), pulled: 0 } };
});

board.addEventListener("pointermove", (event) => {
  if (held?.drag?.start.pointerId !== event.pointerId) return;
  const { car, drag } = held;
  const pixels = isAcross(car) ? event.clientX - drag.start.clientX : event.clientY - drag.start.clientY;
  drag.pulled = pixels / (lot().clientWidth / lot().dataset.size);
  drag.moved ||= Math.abs(drag.pulled) > DRAG_THRESHOLD;
  if (!drag.moved) return;
  if (selected) select(null);
  held.distance = Math.max(drag.range[0], Math.min(drag.range[1], drag.pulled));
  car.classList.add("dragged");
  show(car, held.distance);
});

board.addEventListener("pointerup", (event) => {
  if (held?.drag?.start.pointerId !== event.pointerId) return;
  const { car, distance, drag } = held;
  car.classList.remove("dragged");
  letGo();
  if (!drag.moved) select(car === selected ? null : car);
  else if (!distance && Math.abs(drag.pulled) > 0.5) refuseAt(car, Math.sign(drag.pulled));
});

board.addEventListener("pointercancel", () => {
  held?.car.classList.remove("dragged");
  putBack();
});

board.addEventListener("click", (event) => {
  if (!event.target.closest("button.car")) return;
  event.preventDefault();
  const car = carOf(event);
  if (!car || event.detail) return; // a pointer's click was handled as it lifted
  if (isBoardUnknown()) askToWait();
  else if (held?.distance) letGo();
  else select(car === selected ? null : car);
});

board.addEventListener("focusout", ({ target }) => {
  if (target === held?.car && !held.drag) letGo();
});

document.addEventListener("keydown", (event) => {
  if (!lot() || !isPlain(event) || isCleared() || held?.drag) return;
  const name = keyName(event);
  const named = cars().find((car) => car.dataset.car.toLowerCase() === name);
  if (isBoardUnknown() && (named || name in ARROWS)) {
    askToWait();
  } else if (named) {
    named.focus();
    select(named);
  } else if (name === "Escape") {
    putBack();
    select(null);
  } else if (name in ARROWS) {
    nudge(carOf(event) ?? selected, ...ARROWS[name]);
  } else return;
  event.preventDefault();
});

function nudge(car, across, step) {
  if (!car) return lot().querySelector("button.red").focus();
  if (across !== isAcross(car)) return refuse(car, words().blocked);
  const distance = (held?.distance ?? 0) + step;
  const [least, most] = reach(car);
  if (distance < least || distance > most) return refuseAt(car, distance);
  select(null);
  car.focus();
  held = { car, distance };
  show(car, distance);
  say(distance ? `${sentence(car, distance)} ${words().confirm}` : "");
}

// The server's board may be a few moves behind the player.
function redraw(foreseen) {
  if (!foreseen) {
    held?.car.classList.remove("dragged");
    held = selected = null;
  }
  unpark();
  for (const move of pendingMoves()) {
    const [, id, distance] = /(.+)([+-]\d+)$/.exec(move);
    const car = cars().find((each) => each.dataset.car === id);
    if (car) park(car, Number(distance));
  }
  if (isCleared()) held = selected = null;
  if (held) show(held.car, held.distance);
  if (selected || isBoardUnknown()) select(selected);
}

onceStarted(() => onBoard(redraw));
