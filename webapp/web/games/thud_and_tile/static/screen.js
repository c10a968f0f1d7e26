// Draws over the server's field, with the classes that `terminal.html` uses.

const STEP = 120;
const BLINKS = 6;
const main = document.getElementById("main");
const drawn = new WeakMap();

/** A block is [x, y, tile], with tiles as in `frames.py`, and `:c` for a ghost's. */
function draw(selector, blocks) {
  const layer = main.querySelector(`${selector} .live`);
  if (drawn.get(layer) === String(blocks)) return;
  drawn.set(layer, String(blocks));
  layer.replaceChildren(
    ...blocks.map(([x, y, tile]) => {
      const [, mark, kind, number] = /([!:]?)(.)(\d*)/.exec(tile);
      const block = document.createElement("i");
      const classes = [
        { "#": "solid", "=": "highlighted" }[kind] ?? kind,
        { "!": "inverted", ":": "ghost" }[mark],
        number && "numbered",
      ];
      block.className = [...classes.filter(Boolean), `x-${x}`, `y-${y}`].join(" ");
      block.textContent = number || (mark === ":" ? "::" : "[]");
      return block;
    }),
  );
}

export const drawWell = (blocks) => draw(".well", blocks);
export const drawNext = (blocks) => draw(".next", blocks);

/** The points that the piece would earn, if it would fill a row. */
export function drawForeseen(points) {
  const label = main.querySelector(".foreseen");
  const text = Number.isInteger(points) ? `+${points}` : "";
  if (label.textContent !== text) label.textContent = text;
}

const blocksOf = (rows) =>
  rows.flatMap((row, y) => row.map((tile, x) => [x, y, tile])).filter(([, , tile]) => tile !== ".");

/** The frames that came with the board, if its last piece filled a row. */
export function readFrames() {
  const { rows, frames } = JSON.parse(main.querySelector(".terminal").dataset.frames ?? '{"frames": []}');
  return frames.map(([stage, indexes]) => ({
    stage,
    blocks: blocksOf(indexes.map((index) => rows[index].split(" "))),
  }));
}

/** A row's animation. It can begin with a blink of its own while the server's frames are on their way. */
export class Show {
  #age = 0;
  #frames;
  #waiting = false;

  constructor(frames) {
    this.#frames = frames;
  }

  static awaiting(field, fullRows) {
    const plain = blocksOf(field.map((row) => [...row]));
    for (const numbered of main.querySelectorAll(".field .numbered")) {
      const block = plain.find(([x, y]) => numbered.matches(`.x-${x}.y-${y}`));
      if (block) block[2] += numbered.textContent;
    }
    const inverted = plain.map(([x, y, tile]) => [x, y, fullRows.includes(y) ? `!${tile}` : tile]);
    const show = new Show([inverted, plain].map((blocks) => ({ stage: "blink", blocks })));
    show.#waiting = true;
    return show;
  }

  get isWaiting() {
    return this.#waiting;
  }

  continueWith(frames) {
    [this.#frames, this.#waiting, this.#age] = [frames, false, Math.min(this.#age, BLINKS * STEP)];
  }

  /** Lets time pass, and returns whether the show goes on. */
  tick(milliseconds = 1) {
    this.#age += milliseconds;
    return this.#waiting || this.#age < this.#frames.length * STEP;
  }

  get frame() {
    return this.#frames[Math.floor(this.#age / STEP) % this.#frames.length];
  }
}

/** Shows one frame in place of the field, or the field again. */
export function drawFrame(frame) {
  if (!frame) return main.removeAttribute("data-stage");
  if (main.dataset.stage !== frame.stage) main.dataset.stage = frame.stage;
  drawWell(frame.blocks);
}
