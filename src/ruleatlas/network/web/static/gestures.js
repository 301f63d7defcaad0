// From clicks on targets to a move. This knows no game: the server lists each move's targets.

function without(targets, picks) {
  const left = [...targets];
  for (const pick of picks) {
    if (!left.includes(pick)) return null;
    left.splice(left.indexOf(pick), 1);
  }
  return left;
}

/** The targets that could come next in a move, or null if these picks do not begin it. */
function following(move, picks) {
  if (!move.ordered) return without(move.targets, picks);
  const begins = picks.every((pick, index) => pick === move.targets[index]);
  return begins ? move.targets.slice(picks.length, picks.length + 1) : null;
}

/** The moves that some picks complete, and the targets that would carry them further. */
export function progress(moves, picks) {
  const complete = [];
  const next = new Set();
  for (const move of moves) {
    const rest = following(move, picks);
    if (rest?.length === 0) complete.push(move);
    rest?.forEach((target) => next.add(target));
  }
  return { complete, next, possible: complete.length + next.size > 0 };
}

/** The call that illegal picks would mean, modelled on a legal move, so that the referee can name the law. */
export function attempt(moves, picks) {
  const alike = moves.filter(
    (move) => move.targets.length === picks.length && move.call.method.startsWith("game."),
  );
  const model = alike.find((move) => move.targets[0] === picks[0]) ?? alike[0];
  if (!model || [...picks, ...model.targets].some((target) => target.startsWith("@"))) return null;

  let used = 0;
  const retarget = (value) => {
    if (Array.isArray(value)) return value.map(retarget);
    if (String(value) === model.targets[used])
      return typeof value === "number" ? Number(picks[used++]) : picks[used++];
    if (typeof value !== "string") return value;

    let [done, rest] = ["", value];
    for (; used < picks.length && rest.includes(model.targets[used]); used++) {
      const at = rest.indexOf(model.targets[used]);
      done += rest.slice(0, at) + picks[used];
      rest = rest.slice(at + model.targets[used].length);
    }
    return done + rest;
  };
  const params = Object.fromEntries(
    Object.entries(model.call.params).map(([name, value]) => [name, retarget(value)]),
  );
  return used === picks.length ? { method: model.call.method, params } : null;
}
