// Plays a replay by pressing its "forward" link.

const BEAT = 700;
const main = document.getElementById("main");
const button = document.getElementById("autoplay");
let timer;

const isPlaying = () => button.getAttribute("aria-pressed") === "true";

function atEnd() {
  const { ply, lastPly } = document.getElementById("board").dataset;
  return ply === lastPly;
}

function setPlaying(playing) {
  button.setAttribute("aria-pressed", playing);
  clearTimeout(timer);
}

function stepSoon() {
  clearTimeout(timer);
  // A game's script sets `data-stage` while it animates a move.
  timer = setTimeout(() => (main.dataset.stage ? stepSoon() : document.getElementById("forward").click()), BEAT);
}

button.addEventListener("click", () => {
  setPlaying(!isPlaying());
  if (isPlaying()) document.getElementById(atEnd() ? "first" : "forward").click();
});

document.addEventListener("htmx:after:swap", () => {
  document.querySelector(".remarks [aria-current]")?.scrollIntoView({ block: "nearest" });
  if (atEnd()) setPlaying(false);
  if (isPlaying()) stepSoon();
});

document.getElementById("scrub").addEventListener("input", () => setPlaying(false));

if (location.pathname.endsWith("/solution")) {
  setPlaying(true);
  stepSoon();
}
