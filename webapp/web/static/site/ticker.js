// A worker that beats once a second. A hidden tab's own timers may be held back for a minute; a worker's are not.

setInterval(() => postMessage("tick"), 1000);
