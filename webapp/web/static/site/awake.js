// Keeps the screen on while the page has a `data-stay-awake`, since a tablet that sleeps would miss the round.
// Browsers offer this only over HTTPS, and take it back whenever the page is hidden.

let request = null; // a promise of the lock, or of nothing if it was refused

function follow() {
  const isWanted = !document.hidden && document.querySelector("[data-stay-awake]");
  if (isWanted) {
    request ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    request?.then((lock) => lock?.release());
    request = null;
  }
}

document.addEventListener("visibilitychange", follow);
document.addEventListener("htmx:after:swap", follow);
follow();
