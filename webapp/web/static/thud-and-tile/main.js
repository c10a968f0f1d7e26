// A player with a piece to steer gets the game; anyone else only watches.

import(document.getElementById("deal") ? "./play.js" : "./watch.js");
