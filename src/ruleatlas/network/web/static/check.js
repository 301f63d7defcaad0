// The page where a record is dropped and judged.

import { request } from "./api.js";
import { byId, element, picture } from "./dom.js";

const form = byId("check");
const { file, text, game, players } = form.elements;

const isSound = (checked) => checked.valid && checked.agrees;

function finding({ line, message, law }) {
  return element(
    "div",
    { class: "problem" },
    element("strong", {}, line && `Line ${line}: `, message),
    element("p", {}, law),
  );
}

function verdict(checked) {
  const tag = !checked.valid ? "Refused" : checked.agrees ? "Legal" : "Result differs";
  const standing = `${checked.actions} legal action${checked.actions === 1 ? "" : "s"}.`;
  const heading = element("h2", {}, checked.players.slice(0, 4).join(" – ") || "A game");
  return element(
    "section",
    { class: "box stack" },
    element(
      "div",
      { class: "row spread" },
      heading,
      element("span", { class: isSound(checked) ? "tag" : "tag bad" }, tag),
    ),
    element(
      "p",
      {},
      checked.name && `${checked.name}. `,
      standing,
      checked.valid && ` ${checked.verdict || "The game is not over."}`,
    ),
    checked.findings.map(finding),
    checked.stage?.panels.map(picture),
  );
}

async function check() {
  const chosen = file.files[0];
  const query = new URLSearchParams({
    name: chosen?.name ?? "",
    game: game.value.trim(),
    players: players.value,
  });
  byId("verdicts").replaceChildren();
  byId("tally").textContent = "Checking…";
  try {
    const { games, more } = await request("POST", `/web/check?${query}`, chosen ?? new Blob([text.value]));
    const rest = more ? " Only these were checked; the command “ruleatlas check” reads any number." : "";
    byId("tally").textContent = `${games.filter(isSound).length} of ${games.length} without fault.${rest}`;
    byId("verdicts").append(...games.map(verdict));
  } catch (error) {
    byId("tally").textContent = error.message;
  }
  byId("tally").scrollIntoView({ block: "start" });
}

form.addEventListener("submit", (event) => (event.preventDefault(), check()));
file.addEventListener("change", () => file.files.length && check());
text.addEventListener("input", () => (file.value = ""));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  file.files = event.dataTransfer.files;
  check();
});
