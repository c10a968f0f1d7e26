// Where the cars stand, read from the page, and how far each can slide.

export const lot = () => document.querySelector(".lot");
export const cars = () => [...lot().querySelectorAll("button.car")];
export const isAcross = (car) => car.matches(".across");
const axis = (car) => (isAcross(car) ? "x" : "y");
const offset = (car) => Number(car.dataset[axis(car)]);

/** The cell `index` cells along from the car's top left one. */
export function cellOf(car, index) {
  const [x, y] = [Number(car.dataset.x), Number(car.dataset.y)];
  return isAcross(car) ? [x + index, y] : [x, y + index];
}

const cellsOf = (thing) =>
  Array.from({ length: thing.dataset.length ?? 1 }, (_, index) => String(cellOf(thing, index)));

/** The cell that the car's leading end reaches by sliding `distance`. */
export const leadingCell = (car, distance) =>
  cellOf(car, distance > 0 ? distance + Number(car.dataset.length) - 1 : distance);

/** The wall, car or kept-clear exit on a cell, as far as this car is concerned. */
export function obstacleAt(car, cell) {
  const things = lot().querySelectorAll(car.matches(".red") ? ".car, .wall" : ".car, .wall, .kept-clear");
  return [...things].findLast((thing) => cellsOf(thing).includes(String(cell)));
}

/** The least and the greatest distance that the car can slide. */
export function reach(car) {
  const size = Number(lot().dataset.size);
  const isFree = (cell) => cell.every((value) => value >= 0 && value < size) && !obstacleAt(car, cell);
  return [-1, 1].map((step) => {
    let distance = 0;
    while (isFree(leadingCell(car, distance + step))) distance += step;
    return distance;
  });
}

/** Draws the car away from its bay, perhaps between two. */
export function show(car, distance) {
  car.style.setProperty(`--${axis(car)}`, offset(car) + distance);
}

/** Moves the car ahead of the server's answer. */
export function park(car, distance) {
  car.dataset[axis(car)] = offset(car) + distance;
  show(car, 0);
}

/** Puts every car back where the server has it, which its classes still say. */
export function unpark() {
  for (const car of cars()) {
    [, car.dataset.x, car.dataset.y] = / x-(\d+) y-(\d+)/.exec(car.className);
    car.removeAttribute("style");
  }
}

export function isCleared() {
  const red = lot().querySelector("button.red");
  return !red || cellsOf(red).includes(cellsOf(lot().querySelector(".exit"))[0]);
}
