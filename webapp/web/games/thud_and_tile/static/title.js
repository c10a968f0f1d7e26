// Keeps the title screen's choices on this device until a game is started with them.

import { players } from "../site/actions.js";
import { store, stored } from "../site/storage.js";

const CHOICES = "thud-and-tile-title";

const form = document.querySelector(".title-screen");
const { erase_line: eraseLine, mode } = form.elements;

const chosen = stored(CHOICES);
if (players.includes(chosen?.player)) {
  eraseLine.checked = chosen.eraseLine;
  mode.value = chosen.mode;
}

form.addEventListener("change", () => {
  store(CHOICES, { player: players[0], eraseLine: eraseLine.checked, mode: mode.value });
});

// From then on the server knows them.
form.addEventListener("submit", ({ submitter }) => submitter?.name !== "lesson" && store(CHOICES, null));
