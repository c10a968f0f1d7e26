// Makes questions and menus work in a browser that has no popovers, such as Safari 16. Others do not load this.
// The polyfill is OddBird's 0.7.3, unchanged but for its source map comment. The security policy refuses its style
// element, which leaves one line in the console, so `popovers.css` has those rules.

const RETRY = 2000;
const OPEN = ":popover-open"; // the polyfill's class, which popovers.css styles

const shown = new Set(); // in the order that they were opened

function loadPolyfill() {
  const script = document.createElement("script");
  script.src = new URL("../vendor/popover.min.js", import.meta.url);
  script.addEventListener("error", () => {
    script.remove();
    setTimeout(loadPolyfill, RETRY);
  });
  document.head.append(script);
}

function track({ target, newState }) {
  if (newState === "open") shown.add(target);
  else shown.delete(target);
}

/** A morph gives an element the server's classes, which would hide a popover that the polyfill takes to be open. */
function keepOpen() {
  for (const popover of shown) {
    if (!popover.isConnected) shown.delete(popover);
    else if (!popover.classList.contains(OPEN)) popover.classList.add(OPEN);
  }
}

/** The polyfill would close it and let the key go on, to a game that then sees no question. */
function closeOnEscape(event) {
  const latest = [...shown].at(-1);
  if (event.key !== "Escape" || !latest) return;
  event.preventDefault();
  latest.hidePopover();
}

loadPolyfill();
window.addEventListener("beforetoggle", track, { capture: true });
window.addEventListener("keydown", closeOnEscape, { capture: true });
new MutationObserver(keepOpen).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
