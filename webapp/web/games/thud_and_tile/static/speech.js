// Tells a screen reader where the piece would land, each time that changes. Only step-by-step pages have the place.

import { fill } from "../site/notice.js";
import { blocks } from "./steering.js";

export function speak({ tables, piece }) {
  const region = document.getElementById("landing");
  if (!region || !piece) return;
  const words = document.getElementById("words").dataset;
  const places = blocks(tables, piece.ghost).map(([x, y, colour]) =>
    fill(words.block, { colour: words[colour], column: x + 1, row: 20 - y }),
  );
  const text = fill(words.landing, { shape: piece.ghost.piece[0], blocks: places.join(", ") });
  if (region.textContent !== text) region.textContent = text;
}
