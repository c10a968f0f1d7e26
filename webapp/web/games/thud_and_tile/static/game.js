// The game as the player has it: the server's last board, plus the moves still on their way.

import { foresee } from "./foresight.js";
import { Piece } from "./piece.js";
import { drawForeseen, drawFrame, drawNext, drawWell, readFrames, Show } from "./screen.js";
import { blocks, fullRows, landing, locked, spawn } from "./steering.js";

export class Game {
  piece = null; // null while it waits for the server, and when it is over
  show = null;
  #field = [];
  #hand = [];
  #unanswered = []; // the blocks that the server's field does not have yet
  #maxChain = {};
  #foreseen = {}; // for one place of the piece, since that is drawn on many frames

  /** `server` has `pendingMoves`, `isBoardUnknown` and `play`, as in `board.js`. */
  constructor(tables, server, foresees = false) {
    Object.assign(this, { tables, server, foresees });
  }

  /** Takes in a board from the server. `deal` is missing once there is nothing more to play. */
  sync(deal, foreseen) {
    const pending = this.server.pendingMoves();
    if (!foreseen || !deal) this.piece = null;
    if (!foreseen) this.show = null;
    if (this.show?.isWaiting && !pending.length) this.#continueShow();
    this.#field = deal?.field.split(" ") ?? [];
    this.#hand = deal?.hand.split(" ") ?? [];
    const [c, m, y] = deal?.maxChain?.split(" ").map(Number) ?? [];
    this.#maxChain = { c, m, y };
    this.#unanswered = [];
    for (const move of pending) this.#lay(move);
    this.#goOn();
  }

  /** Returns whether the input did anything. */
  input(input) {
    if (!this.piece) return false;
    if (input !== "H") return this.piece.steer(input);
    const { move } = this.piece;
    this.piece = null;
    this.#lay(move);
    this.server.play(move);
    this.#goOn();
    return true;
  }

  /** Lets one millisecond pass, and returns whether the piece should lock. */
  tick(gravity) {
    if (this.show && !this.show.tick()) {
      this.show = null;
      this.#spawn();
    }
    return gravity && Boolean(this.piece?.tick());
  }

  /** Every piece in hand has been played, and the server has not answered for any of them. */
  get starved() {
    return !this.piece && !this.show && this.server.pendingMoves().length > 2;
  }

  get next() {
    return this.#hand[this.piece ? 1 : 0];
  }

  draw() {
    const { tables, piece, next } = this;
    drawFrame(this.show?.frame);
    drawNext(next ? blocks(tables, { piece: next, x: 0, y: 0, turn: 0 }) : []);
    const foreseen = piece ? this.#foresee(piece) : { blocks: [] };
    drawForeseen(foreseen.points);
    if (this.show) return;
    const ghost = foreseen.blocks.map(([x, y, colour, number]) => [x, y, `:${colour}${number > 1 ? number : ""}`]);
    drawWell([...this.#unanswered, ...ghost, ...(piece ? blocks(tables, piece.falling) : [])]);
  }

  #foresee({ falling, ghost }) {
    if (!this.foresees) return { blocks: blocks(this.tables, ghost) };
    if (this.#foreseen.falling !== falling) {
      this.#foreseen = { falling, ...foresee(this.tables, this.#field, ghost, this.#maxChain) };
    }
    return this.#foreseen;
  }

  /** The answer to a repeated move is only the board as it stands, with no frames. */
  #continueShow() {
    const frames = readFrames();
    if (frames.length) this.show.continueWith(frames);
    else this.show = null;
  }

  /** Only the server knows what full rows lead to, so the next piece waits for it. */
  #goOn() {
    const rows = this.#unanswered.length ? fullRows(this.#field) : [];
    if (rows.length) this.show ??= Show.awaiting(this.#field, rows);
    this.#spawn();
  }

  #lay(move) {
    const piece = this.#hand.shift();
    // If another tab has played meanwhile, the move may not fit. The server is about to refuse it.
    if (!piece || !spawn(this.tables, this.#field, piece)) return;
    const landed = landing(this.tables, this.#field, piece, move);
    this.#field = locked(this.tables, this.#field, landed);
    this.#unanswered.push(...blocks(this.tables, landed));
  }

  #spawn() {
    if (this.piece || this.show || this.server.isBoardUnknown()) return;
    // With moves on their way, the last piece in hand is kept back as NEXT, so that NEXT is never blank.
    const keptBack = this.server.pendingMoves().length ? 1 : 0;
    if (this.#hand.length <= keptBack) return;
    const falling = spawn(this.tables, this.#field, this.#hand[0]);
    this.piece = falling && new Piece(this.tables, this.#field, falling);
  }
}
