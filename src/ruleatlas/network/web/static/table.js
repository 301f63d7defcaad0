// The table page.

import { Connection } from "./connection.js";
import { button, byId, confirmThen, element, openDialog, patch, prose, reporting } from "./dom.js";
import { openForm } from "./forms.js";
import { runInFrame } from "./frame.js";
import { History } from "./history.js";
import { Seating } from "./seating.js";
import { Stage } from "./stage.js";

const connection = new Connection(byId("table").dataset.id);
const call = reporting((method, params) => connection.call(method, params));
const framed = byId("framed");
const stage = framed ? null : new Stage(connection);
const seating = new Seating(byId("seating"), connection);
const history = new History(connection);
const title = document.title;
let serverAheadMs = 0;

const isInPlay = (table) => ["active", "disrupted", "abandoned"].includes(table.state);

function status({ table, result, to_act, playing_as, is_sport }) {
  if (table.state === "closed") return `${result?.verdict ?? ""} This table has closed.`;
  if (table.state === "suspended")
    return table.fault ? "This game no longer replays under the rules." : "The game is suspended.";
  if (result?.verdict) return result.verdict;
  if (table.state === "setup")
    return `${Number.isInteger(table.you?.seat) ? "Share the link or add a bot" : "Take a seat"}. Play starts when all are ready.`;
  if (to_act.includes(playing_as)) return "Your move.";
  if (to_act.length) return `Waiting for ${to_act.join(", ")}.`;
  if (table.you?.official) return is_sport ? "You are keeping the score." : "Enter what happens next.";
  return `Live, from ${table.official}.`;
}

function showStatus(shown) {
  const words = status(shown);
  const yourMove = words === "Your move.";
  if (byId("status").textContent !== words) byId("status").textContent = words;
  byId("status").classList.toggle("yours", yourMove);
  document.title = yourMove ? `Your move · ${title}` : title;
}

function showResult({ table, result }) {
  const over = Boolean(result) && table.outcome.status === "terminal";
  const { record, unconfirmed_by: awaited } = table;
  byId("result").hidden = !over;
  patch(byId("result"), over ? [[result, record, awaited]] : [], () =>
    element(
      "div",
      { class: "stack" },
      result.law && element("p", {}, prose(result.law)),
      awaited.length &&
        element("p", { class: "muted" }, `It is rated once confirmed by ${awaited.join(", ")}.`),
      awaited.includes(table.you?.name) &&
        button("Confirm the result", () => call("table.confirm"), { class: "primary" }),
      record && element("a", { href: `/records/${record}` }, "Step through the game"),
    ),
  );
}

function askForPlayer(label, method) {
  const fields = [{ name: "player", label: "Player's name", required: true }];
  openForm({ label, fields }, (texts) => connection.call(method, texts));
}

const CHORES = {
  "Invite…": () => askForPlayer("Invite", "volity.invite_player"),
  "Take back my seat": () => call("table.join"),
  Suspend: () => call("volity.suspend_game"),
  "Hand on the scoring…": () => askForPlayer("Hand on", "table.hand_on"),
  Leave: async () => (await call("table.leave")) === undefined || location.assign("/"),
  "Close the table": () =>
    confirmThen("Close the table", "A game under way ends unfinished.", () => call("table.close")),
};

function showChores({ table }) {
  const me = table.occupants.find(({ name }) => name === table.you?.name);
  const open = table.state !== "closed";
  const offered = {
    "Invite…": me?.present,
    "Take back my seat": me && !me.present,
    Suspend: isInPlay(table) && me?.present && (me.seat !== null || table.you.official),
    "Hand on the scoring…": table.you?.official,
    Leave: me?.present,
    "Close the table": table.you?.official,
  };
  const chores = Object.keys(CHORES).filter((label) => open && offered[label]);
  const about = `${table.ruleset}. Official: ${table.official}. Here: ${table.occupants
    .filter((each) => each.present)
    .map((each) => each.name)
    .join(", ")}.`;
  patch(byId("chores"), [about, chores], (item) =>
    item === about
      ? element("p", { class: "muted" }, about)
      : element(
          "div",
          { class: "row" },
          chores.map((label) => button(label, CHORES[label])),
        ),
  );
}

function showClock() {
  const { table, stage: drawn } = connection.shown ?? {};
  const running = table && isInPlay(table) ? table.deadlines : [];
  const lines = running.map(({ seat, at }) => {
    const seconds = Math.max(0, Math.ceil((Date.parse(at) - Date.now() - serverAheadMs) / 1000));
    return `${drawn.players[seat]} ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  });
  byId("clock").textContent = lines.join(" · ");
}

async function share() {
  const link = location.origin + location.pathname;
  const copied = await navigator.clipboard?.writeText(link).then(
    () => true,
    () => false,
  );
  const box = element("input", { value: link, readonly: true, onfocus: () => box.select() });
  const explanation = `${copied ? "The link is copied. " : ""}Anyone who has it can watch, or take a free seat.`;
  openDialog("Share this table", () => element("label", {}, explanation, box));
}

connection.on("shown", (shown) => {
  serverAheadMs = shown.now * 1000 - Date.now();
  stage?.show(shown.stage);
  byId("preview").hidden = Boolean(shown.stage || framed);
  for (const part of [seating, history]) part.show(shown);
  for (const show of [showStatus, showResult, showChores, showClock]) show(shown);
  byId("table").dataset.seq = shown.table.seq;
});
connection.on("online", (online) => (byId("connection").hidden = online));
connection.listen();

setInterval(showClock, 500);
byId("share").addEventListener("click", share);
byId("run-ui")?.addEventListener("click", () => runInFrame(framed, connection));
