// Steering, full rows and blocked spawns, which the server has too. A test holds them to the server's.
// `tables` comes from the server. A field is 20 strings, and a falling piece is { piece, x, y, turn }.

const SHIFTS = { L: [-1, 0], R: [1, 0], D: [0, 1] };

/** The piece's blocks, each as [x, y, colour]. */
export function blocks(tables, { piece, x, y, turn }) {
  return tables.blocks[piece[0]][turn].map(([dx, dy], index) => [x + dx, y + dy, piece[index + 1]]);
}

const fits = (tables, field, falling) => blocks(tables, falling).every(([x, y]) => field[y]?.[x] === ".");

export function spawn(tables, field, piece) {
  const falling = { piece, x: tables.spawnX[piece[0]], y: 0, turn: 0 };
  return fits(tables, field, falling) ? falling : null;
}

/** The piece after one of L, R, D, C and A; null if that is blocked. */
export function nudged(tables, field, { piece, x, y, turn }, input) {
  const tries = input in SHIFTS ? [SHIFTS[input]] : tables.kicks[piece[0]][input][turn];
  const turned = (turn + ({ C: 1, A: 3 }[input] ?? 0)) % 4;
  const places = tries.map(([dx, dy]) => ({ piece, x: x + dx, y: y + dy, turn: turned }));
  return places.find((place) => fits(tables, field, place)) ?? null;
}

export function dropped(tables, field, falling) {
  const lower = nudged(tables, field, falling, "D");
  return lower ? dropped(tables, field, lower) : falling;
}

/** Where a whole move leaves the piece. */
export function landing(tables, field, piece, move) {
  let falling = spawn(tables, field, piece);
  for (const input of move.slice(0, -1)) falling = nudged(tables, field, falling, input) ?? falling;
  return dropped(tables, field, falling);
}

export function locked(tables, field, falling) {
  const rows = field.map((row) => [...row]);
  for (const [x, y, colour] of blocks(tables, falling)) rows[y][x] = colour;
  return rows.map((row) => row.join(""));
}

export const fullRows = (field) => [...field.keys()].filter((y) => !/[.#]/.test(field[y]));
