// A board or a hand is one stop for the Tab key. The arrow keys move within it.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 3;

function centre(target) {
  const { x, y, width, height } = (target.querySelector(".ra-halo") ?? target).getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** The nearest target in an arrow key's direction, if there is one. */
export function neighbour(from, key, targets) {
  if (!(key in DIRECTIONS)) return null;
  const [[x, y], [right, down]] = [centre(from), DIRECTIONS[key]];

  let [nearest, least] = [null, Infinity];
  for (const target of targets) {
    const [toX, toY] = centre(target);
    const ahead = (toX - x) * right + (toY - y) * down;
    const cost = ahead + SIDEWAYS_COST * Math.abs((toX - x) * down + (toY - y) * right);
    if (ahead > 10 && cost < least) [nearest, least] = [target, cost];
  }
  return nearest;
}
