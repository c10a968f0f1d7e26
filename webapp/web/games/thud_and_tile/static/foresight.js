// What a piece would make where it lands: the numbers of its chains, and its points. A test holds it to the server.

import { blocks, fullRows, locked } from "./steering.js";

/** Each coloured cell's number, as rows. */
function chainNumbers(field) {
  const numbers = field.map((row) => [...row].fill(0));
  for (const [y, row] of field.entries()) {
    for (const [x, mark] of [...row].entries()) {
      if (numbers[y][x] || !"cmy".includes(mark)) continue;
      const chain = chainFrom(field, x, y);
      for (const [column, line] of chain) numbers[line][column] = chain.length;
    }
  }
  return numbers;
}

function chainFrom(field, left, top) {
  const chain = new Map([[`${left} ${top}`, [left, top]]]);
  for (const [x, y] of chain.values()) {
    const beside = [
      [x - 1, y],
      [x + 1, y],
      [x, y - 1],
      [x, y + 1],
    ];
    for (const [column, line] of beside) {
      if (field[line]?.[column] === field[top][left]) chain.set(`${column} ${line}`, [column, line]);
    }
  }
  return [...chain.values()];
}

/** `maxChain` is by colour. Returns the ghost's blocks as [x, y, colour, number], and the points if a row fills. */
export function foresee(tables, field, ghost, maxChain) {
  const after = locked(tables, field, ghost);
  const numbers = chainNumbers(after);
  const cellsOf = (y) => [...after[y]].map((colour, x) => ({ colour, number: numbers[y][x] }));
  const longest = { ...maxChain };
  for (const { colour, number } of [...after.keys()].flatMap(cellsOf)) {
    if (number > 1) longest[colour] = Math.max(longest[colour], number);
  }
  const scored = fullRows(after).flatMap(cellsOf);
  return {
    blocks: blocks(tables, ghost).map(([x, y, colour]) => [x, y, colour, numbers[y][x]]),
    points: scored.length ? scored.reduce((sum, { colour, number }) => sum + number * longest[colour] * 10, 0) : null,
  };
}
