// Keeps the analysis board's current move in view, and its keys alive.

import { board, onBoard } from "../site/board.js";

function showCurrentMove() {
  board.querySelector(".line [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
}

onBoard(showCurrentMove);
window.addEventListener("resize", showCurrentMove);

// Copying selects a text field, which would then take every key.
board.addEventListener("click", ({ target }) => {
  if (target.matches("#copy-link")) setTimeout(() => target.focus());
});
