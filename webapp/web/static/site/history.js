// Keeps Back from showing the last player's pages. It is not a module, so that it runs before anything is painted.

{
  const root = document.documentElement;
  const players = root.dataset.players.split(" ");
  const earlier = history.state;
  const stamp = { player: players[0], visit: earlier?.visit ?? String(Math.random()).slice(2) };
  const [arrival] = performance.getEntriesByType("navigation");
  const cameBack = arrival?.type === "back_forward" || earlier?.cameBack;

  if (cameBack && earlier && !players.includes(earlier.player)) {
    root.hidden = true;
    history.replaceState(null, "", "/");
    location.replace("/");
  } else {
    history.replaceState(stamp, "");
    window.addEventListener("hashchange", () => history.replaceState(stamp, ""));
  }

  // A page that the browser keeps whole cannot know who will come back to it, so it hides, and then asks again.
  window.addEventListener("pagehide", ({ persisted }) => {
    if (persisted) root.hidden = true;
  });

  window.addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    history.replaceState({ ...stamp, cameBack: true }, "");
    location.reload();
  });
}
