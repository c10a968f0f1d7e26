// What scripts need to know of a room's pause. The server puts the cover on the page, and takes it off again.

/** Whether the page has heard of a pause, even if it only announces it. */
export const isPaused = () => Boolean(document.querySelector("[data-paused]"));
export const isCovered = () => Boolean(document.getElementById("cover"));

/** Whether something stands in for the board, as in a race's countdown or in a pause. */
export const isBoardAway = () => Boolean(document.querySelector("#board[data-stand-in]"));

// No game and no shortcut hears a key through the cover. The cover's own buttons still work.
window.addEventListener("keydown", (event) => isCovered() && event.stopImmediatePropagation(), { capture: true });

// A question or a menu would lie on top of it.
document.addEventListener("htmx:after:swap", () => {
  if (!isCovered() || !("popover" in document.body)) return;
  for (const popover of document.querySelectorAll(":popover-open")) {
    if (!popover.closest("#cover")) popover.hidePopover();
  }
});
