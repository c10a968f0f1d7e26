// A small field on the settings page, which is steered by the form as it stands, saved or not.

import { keyName } from "../site/keys.js";
import { Piece } from "./piece.js";
import { Repeat } from "./repeat.js";
import { drawWell } from "./screen.js";
import { sound } from "./sound.js";
import { blocks, locked, spawn } from "./steering.js";
import { listenForSwipes } from "./swipes.js";

const EMPTY = Array(8).fill("..........");
const PIECES = ["Tcmyc", "Imymc", "Lymcy", "Scmyc"];
const LONGEST_FRAME = 100;

const tables = JSON.parse(document.getElementById("steering").textContent);
const setting = (name) => document.querySelector(`main [name=${name}]`);
const isInTrial = (event) => event.target.id === "trial";

let field = EMPTY;
let dealt = 0;
let piece = null;
let repeat = null; // while the field has the focus
let clock = 0;

function deal() {
  const name = PIECES[dealt++ % PIECES.length];
  if (field[2] !== EMPTY[2]) field = EMPTY;
  piece = new Piece(tables, field, spawn(tables, field, name));
}

function steer(input) {
  const hasMoved = input === "H" || piece.steer(input);
  if (hasMoved && setting("sound").checked) sound(input, setting("volume").valueAsNumber);
  if (input !== "H") return;
  field = locked(tables, field, piece.ghost);
  deal();
}

function draw() {
  const resting = field.flatMap((row, y) => [...row].map((tile, x) => [x, y, tile]));
  const ghost = blocks(tables, piece.ghost).map(([x, y, colour]) => [x, y, `:${colour}`]);
  drawWell([...resting.filter(([, , tile]) => tile !== "."), ...ghost, ...blocks(tables, piece.falling)]);
}

function frame() {
  requestAnimationFrame(frame);
  const now = performance.now();
  for (clock = Math.max(clock, now - LONGEST_FRAME); clock + 1 <= now; clock++) {
    for (const input of repeat?.tick() ?? []) steer(input);
  }
  draw();
}

function inputFor(event) {
  const boxes = [...document.querySelectorAll(".keymap input")];
  const names = [event.shiftKey && `Shift+${keyName(event)}`, keyName(event)];
  const box = names.map((name) => boxes.find(({ value }) => value === name)).find(Boolean);
  return /^[LRCADH]$/.test(box?.dataset.action) ? box.dataset.action : null;
}

document.addEventListener("focusin", (event) => {
  const timing = Object.fromEntries(["delay", "rate", "soft_drop"].map((name) => [name, Number(setting(name).value)]));
  repeat = isInTrial(event) ? new Repeat(timing) : null;
});
document.addEventListener("focusout", () => repeat?.releaseAll());
document.addEventListener("keyup", (event) => repeat?.release(event.code));
document.addEventListener("keydown", (event) => {
  const input = isInTrial(event) && inputFor(event);
  if (!input) return;
  event.preventDefault();
  if (event.repeat) return;
  repeat.press(event.code, input);
  steer(input);
});

listenForSwipes(document.body, () => piece, steer);

deal();
frame();
