// A player with a piece to steer gets the game; anyone else only watches.

import { onceStarted } from "../site/board.js";
import { startPlaying } from "./play.js";
import { startWatching } from "./watch.js";

onceStarted(() => (document.getElementById("deal") ? startPlaying() : startWatching()));
