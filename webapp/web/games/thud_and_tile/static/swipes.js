// A finger on the field: drag sideways to shift, down to soft drop, flick down to hard drop, tap to turn.

const FLICK = 0.7; // pixels a millisecond
const DECIDED = 0.5; // blocks travelled before a gesture is sideways or downwards for good

/** `piece()` tells pieces apart, so that a gesture ends with the piece that it began on. */
export function listenForSwipes(area, piece, input) {
  let touch = null;

  area.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse" || !event.target.closest(".terminal") || event.target.closest(".curtain")) return;
    const well = area.querySelector(".well").getBoundingClientRect();
    touch = { start: event, well, piece: piece(), axis: null, steps: 0 };
  });

  const travel = (event) =>
    [event.clientX - touch.start.clientX, event.clientY - touch.start.clientY].map(
      (pixels) => (pixels * 10) / touch.well.width,
    );
  const isLive = (event) => touch?.start.pointerId === event.pointerId && touch.piece === piece();

  document.addEventListener("pointermove", (event) => {
    if (!isLive(event)) return;
    const [across, down] = travel(event);
    if (!touch.axis && Math.hypot(across, down) > DECIDED)
      touch.axis = Math.abs(across) > Math.abs(down) ? "across" : "down";
    if (touch.axis === "down") for (; touch.steps < Math.floor(down); touch.steps++) input("D");
    while (touch.axis === "across" && touch.steps !== Math.round(across)) {
      const step = Math.sign(Math.round(across) - touch.steps);
      input(step > 0 ? "R" : "L");
      touch.steps += step;
    }
  });

  document.addEventListener("pointerup", (event) => {
    if (!isLive(event)) return;
    const speed = (event.clientY - touch.start.clientY) / (event.timeStamp - touch.start.timeStamp);
    if (!touch.axis) input(event.clientX < touch.well.left + touch.well.width / 3 ? "A" : "C");
    else if (touch.axis === "down" && speed > FLICK && travel(event)[1] > 2) input("H");
    touch = null;
  });
}
