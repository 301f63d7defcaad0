// Before a game and between games: seats, bots, options and readiness.

import { button, element, patch, reporting } from "./dom.js";
import { openForm, optionField } from "./forms.js";

const CLOCKS = [
  [null, "No limit"],
  [15, "15 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
  [86400, "1 day"],
];

export class Seating {
  constructor(root, connection) {
    this.root = root;
    this.connection = connection;
    this.call = reporting((method, params) => connection.call(method, params));
    this.seats = element("ol", { class: "rows seats" });
    this.steps = element("div", { class: "row" });
    this.settings = element("div", { class: "fields" });
    this.options = element("details", {}, element("summary", {}, "Options"), this.settings);
    root.append(element("h2", {}, "Seats"), this.seats, this.steps, this.options);
  }

  show({ table, options, forms }) {
    this.root.hidden = !["setup", "suspended"].includes(table.state);
    if (this.root.hidden) return;

    const bots = table.occupants.filter(({ kind }) => kind === "practice_bot").map(({ name }) => name);
    const firstFree = table.seats.findIndex((seat) => !seat.players.length);
    const seats = table.seats.filter(
      (seat, index) => seat.players.length || seat.required || (index === firstFree && !table.names.length),
    );
    const rows = seats.map((seat) => ({
      ...seat,
      mine: seat.seat === table.you?.seat,
      bot: seat.players.find((name) => bots.includes(name)),
    }));

    patch(this.seats, rows, (row) => this.seat(row));
    patch(this.steps, this.nextSteps(table, forms, bots), (step) => this.step(step, forms));
    patch(this.settings, [...options, ...this.tableSettings(table)], (field) => this.setting(field));
    this.options.hidden = table.state !== "setup";
  }

  seat({ seat, players, ready, required, mine, bot }) {
    const named = (deed) => ({ "aria-label": `${deed}, seat ${seat + 1}` });
    const vacant = element("span", { class: "muted" }, required ? "Empty" : "Optional");
    return element(
      "li",
      {},
      players.length ? element("strong", {}, players.join(", "), mine && " (you)") : vacant,
      ready && element("span", { class: "tag" }, "ready"),
      !players.length && button("Sit", () => this.call("volity.sit", { seat }), named("Sit")),
      !players.length &&
        button(
          "Add a bot",
          reporting(() => this.addBot(seat)),
          named("Add a bot"),
        ),
      mine && button("Stand", () => this.call("volity.stand")),
      bot &&
        button(
          "Remove",
          reporting(() => this.removeBot(bot)),
          named("Remove the bot"),
        ),
    );
  }

  async addBot(seat) {
    await this.connection.call("volity.sit", { seat, player: await this.connection.call("volity.add_bot") });
  }

  async removeBot(player) {
    await this.connection.call("volity.stand", { player });
    await this.connection.call("volity.remove_bot", { player });
  }

  nextSteps(table, forms, bots) {
    const me = table.occupants.find(({ name }) => name === table.you?.name);
    const seated = table.occupants.filter(({ seat }) => seat !== null);
    const unattended =
      table.names.length || (seated.length && seated.every(({ name }) => bots.includes(name)));
    const suspended = table.state === "suspended";
    const go = suspended
      ? table.kill_game
        ? "End the game"
        : "Resume"
      : table.outcome
        ? "Play again"
        : null;
    const isSeated = Number.isInteger(me?.seat);

    return [
      isSeated && !me.ready && { label: go ?? "Ready", method: "volity.ready", primary: true },
      isSeated && me.ready && { label: "Not ready", method: "volity.unready" },
      table.you?.official && unattended && { label: go ?? "Start", method: "table.start", primary: true },
      suspended &&
        me && {
          label: table.kill_game ? "Play on instead" : "Propose to stop",
          method: "volity.kill_game",
          params: { value: !table.kill_game },
        },
      !suspended && forms.setup && { label: table.opening.length ? "Change the set-up…" : "Set up…" },
      !suspended &&
        table.you?.official &&
        table.opening.length && {
          label: "Clear the set-up",
          method: "table.set_opening",
          params: { actions: [] },
        },
    ].filter(Boolean);
  }

  step({ label, method, params, primary }, forms) {
    const setUp = async (texts) => {
      const setup = { type: "setup", params: await this.connection.read("setup", texts) };
      await this.connection.call("table.set_opening", { actions: [setup] });
    };
    const onclick = method
      ? () => this.call(method, params)
      : () => openForm(this.connection.shown.forms.setup ?? forms.setup, setUp);
    return button(label, onclick, { class: primary && "primary" });
  }

  tableSettings({ move_seconds, show_table, names }) {
    const unusual = CLOCKS.some(([seconds]) => seconds === move_seconds)
      ? []
      : [[move_seconds, `${move_seconds} seconds`]];
    const clock = {
      name: "clock",
      method: "table.set_clock",
      label: "Time for each move",
      choices: [...CLOCKS, ...unusual],
      value: move_seconds,
    };
    const listed = {
      name: "listed",
      method: "volity.show_table",
      label: "List this table",
      choices: [
        [true, "Yes"],
        [false, "No"],
      ],
      value: show_table,
    };
    return names.length ? [listed] : [clock, listed];
  }

  setting(field) {
    const change = async (value) => {
      const refused = (await this.call(field.method ?? `game.${field.name}`, { value })) === undefined;
      if (refused) {
        drawn.remove();
        this.show(this.connection.shown);
      }
    };
    const drawn = optionField(field, change);
    return drawn;
  }
}
