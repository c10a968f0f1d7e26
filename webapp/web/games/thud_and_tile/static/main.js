// A player with a piece to steer gets the game; anyone else only watches.

import { startPlaying } from "./play.js";
import { startWatching } from "./watch.js";

if (document.getElementById("deal")) startPlaying();
else startWatching();
