// The game's own auto-repeat. Of two held directions the later one acts, and the earlier resumes after it.

const GROUPS = { L: "shift", R: "shift", D: "drop" };

export class Repeat {
  #held = []; // { key, input, wait }, the latest last
  #timing;

  /** `timing` is { delay, rate, soft_drop } in milliseconds. */
  constructor(timing) {
    this.#timing = timing;
  }

  press(key, input) {
    this.release(key);
    if (input in GROUPS) this.#held.push({ key, input, wait: this.#timing.delay });
  }

  release(key) {
    this.#held = this.#held.filter((held) => held.key !== key);
  }

  releaseAll() {
    this.#held = [];
  }

  /** Lets one millisecond pass, and returns the inputs that repeat in it. */
  tick() {
    const acting = ["shift", "drop"].map((group) => this.#held.findLast(({ input }) => GROUPS[input] === group));
    const due = acting.filter((held) => held && --held.wait <= 0);
    for (const held of due) held.wait = held.input === "D" ? this.#timing.soft_drop : this.#timing.rate;
    return due.map(({ input }) => input);
  }
}
