// A ruleset's page: choosing options and starting.

import { byId, reporting } from "./dom.js";
import { optionField } from "./forms.js";
import { keepScore, openTable, playBots } from "./starting.js";

const WAYS = { bots: playBots, table: openTable, sheet: keepScore };
const form = byId("start");

if (form) {
  const start = JSON.parse(form.dataset.start);
  const variant = Object.fromEntries(start.options.map((option) => [option.name, option.value ?? null]));
  const fields = start.options.map((option) =>
    optionField(option, (value) => (variant[option.name] = value)),
  );
  byId("options")?.append(...fields);

  const begin = (event) => {
    event.preventDefault();
    const names = form.elements.names.value.split("\n").filter((name) => name.trim());
    const { seats, seat } = form.elements;
    const seating = seats && { seats: Number(seats.value), own: Number(seat.value) };
    return WAYS[event.submitter.value]({ ...start, ...seating }, variant, names);
  };
  form.addEventListener("submit", reporting(begin));
}
