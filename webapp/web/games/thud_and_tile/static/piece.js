// One piece's fall: its inputs so far, gravity and lock delay.

import { dropped, nudged } from "./steering.js";

const GRAVITY = 800;
const LOCK_DELAY = 500;
const LOCK_RESETS = 15;

export class Piece {
  #tables;
  #field;
  #path; // each place so far, with the input that led there
  #falls = 0;
  #rests = 0;
  #resets = 0;
  #lowest = 0;

  constructor(tables, field, falling) {
    this.#tables = tables;
    this.#field = field;
    this.#path = [{ falling, input: "" }];
  }

  get falling() {
    return this.#path.at(-1).falling;
  }

  get ghost() {
    return dropped(this.#tables, this.#field, this.falling);
  }

  get draft() {
    return this.#path.map(({ input }) => input).join("");
  }

  get move() {
    return `${this.draft}H`;
  }

  /** Returns whether the piece moved. */
  steer(input) {
    const falling = this.#after(input);
    if (!falling) return false;
    if (input === "D") this.#falls = 0;
    else if (!this.#after("D") && this.#resets++ < LOCK_RESETS) this.#rests = 0;
    if (input === "D" && falling.y > this.#lowest) [this.#lowest, this.#rests] = [falling.y, 0];
    // Cutting out loops keeps a move shorter than the 800 places there are, however long the player dithers.
    const before = this.#path.findIndex(
      ({ falling: { x, y, turn } }) => x === falling.x && y === falling.y && turn === falling.turn,
    );
    if (before < 0) this.#path.push({ falling, input });
    else this.#path.length = before + 1;
    return true;
  }

  /** Lets one millisecond pass, and returns whether it is time to lock. */
  tick() {
    if (!this.#after("D")) return ++this.#rests >= LOCK_DELAY;
    if (++this.#falls >= GRAVITY) this.steer("D");
    return false;
  }

  #after(input) {
    return nudged(this.#tables, this.#field, this.falling, input);
  }
}
