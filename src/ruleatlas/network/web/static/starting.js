// Opening a table and going to it.

import { API, callReferee, ensureSession, request } from "./api.js";

async function visit(game, settings, prepare) {
  await ensureSession();
  const { id } = await request("POST", `${API}/parlors/${encodeURIComponent(game)}/tables`, settings);
  const call = (method, params) => callReferee(id, method, params);
  try {
    await prepare(call, id);
  } catch (error) {
    await call("table.close");
    throw error;
  }
  location.assign(`/tables/${id}`);
}

export const playBots = ({ game, seats, own = 0 }, variant) =>
  visit(game, { variant, show_table: false }, async (call, id) => {
    const table = await request("GET", `${API}/tables/${id}`);
    const count = Math.min(Math.max(seats, table.min_seats), table.max_seats);
    await call("volity.sit", { seat: Math.min(own, count - 1) });
    for (let bots = 1; bots < count; bots++) {
      await call("volity.sit", { player: await call("volity.add_bot") });
    }
    await call("volity.ready");
  });

export const openTable = ({ game, is_sport }, variant) =>
  visit(game, { variant }, (call) => is_sport || call("volity.sit"));

export const keepScore = ({ game }, variant, names) =>
  visit(game, { variant, names }, (call) => call("table.start"));
