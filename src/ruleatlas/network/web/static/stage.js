// The scene on a page, and playing by clicking it.

import { Controls } from "./controls.js";
import { button, byId, element, patch, picture, reporting } from "./dom.js";
import { attempt, progress } from "./gestures.js";
import { neighbour } from "./keyboard.js";

const EMPTY = { panels: [], details: [], marked: [], clicks: [], moves: [], controls: [] };

const targets = () => [...byId("panels").querySelectorAll("[data-target]")];

/** Draw a stage. Each target gets a key that tells it from its twins and survives a redrawing. */
export function draw(stage) {
  patch(byId("panels"), stage.panels, picture);
  patch(byId("details"), stage.details, picture);

  const seen = new Map();
  for (const node of targets()) {
    const { target } = node.dataset;
    seen.set(target, (seen.get(target) ?? 0) + 1);
    node.dataset.key = `${target}#${seen.get(target)}`;
  }
  for (const node of targets()) {
    const { target } = node.dataset;
    node.classList.toggle(
      "marked",
      stage.marked.includes(target) && seen.get(target) === 1 && !("card" in node.dataset),
    );
  }
}

export class Stage {
  /** `referee` has `call(method, params)` and `read(type, texts)`, which gives a form's parameters. */
  constructor(referee) {
    this.stage = EMPTY;
    this.picks = [];
    this.tap = reporting(({ method, params }) => referee.call(method, params));
    this.submit = async (type, texts) => referee.call(`game.${type}`, await referee.read(type, texts));

    this.choices = element("div", { class: "pad choices", role: "group", "aria-label": "Complete the move" });
    byId("controls").append(this.choices);
    this.controls = new Controls(byId("controls"), this);
    byId("panels").addEventListener("click", (event) => this.click(event.target.closest("[data-target]")));
    byId("panels").addEventListener("keydown", (event) => this.key(event));
  }

  show(stage) {
    const hadFocus = byId("panels").contains(document.activeElement);
    const movesChanged = JSON.stringify(stage?.moves) !== JSON.stringify(this.stage.moves);
    this.stage = stage ?? EMPTY;
    draw(this.stage);
    this.controls.show(this.stage.controls);
    this.select(movesChanged ? [] : this.picks);
    if (hadFocus) this.stop()?.focus({ preventScroll: true });
  }

  /** The one target that the Tab key reaches. */
  stop() {
    const all = targets();
    return (
      all.find((node) => node.dataset.key === this.cursor) ??
      all.find((node) => node.classList.contains("open")) ??
      all[0]
    );
  }

  /** Light what is picked and what may follow, and offer the moves that the picks complete. */
  select(picks) {
    this.picks = picks;
    const { complete, next } = progress(
      this.stage.moves,
      picks.map((pick) => pick.target),
    );
    for (const node of targets()) {
      const picked = picks.some((pick) => pick.key === node.dataset.key);
      node.classList.toggle("picked", picked);
      node.classList.toggle("open", next.has(node.dataset.target));
      node.setAttribute("role", "button");
      node.setAttribute("tabindex", "-1");
      node.setAttribute("aria-pressed", picked);
    }
    this.stop()?.setAttribute("tabindex", "0");

    byId("panels").classList.toggle("picking", picks.length > 0);
    byId("panels").classList.toggle("to-move", this.stage.moves.length > 0);
    byId("panels").classList.toggle("gathering", this.gathering().length > 0);
    const offers = picks.length ? [...complete, ...this.gathering()] : [];
    patch(this.choices, offers, ({ label, call, control, texts }) =>
      button(label, () => (call ? this.make(call) : this.send(control, texts)), { class: "primary tap" }),
    );
    if (complete.length > 1 && !next.size) this.choices.scrollIntoView({ block: "nearest" });
  }

  /** The main actions whose moves are too many to list. */
  unlisted() {
    const listed = new Set(this.stage.moves.map((move) => move.type));
    return this.stage.controls.filter(({ rank, type }) => rank === "main" && !listed.has(type));
  }

  /** Picks gather in the list of an unlisted action, as a meld does, or dead groups in Go. */
  gathering() {
    const chosen = this.picks.map((pick) => pick.target).join(" ");
    return this.unlisted().flatMap((control) => {
      const field = control.fields.find(({ name, several }) => several && this.stage.clicks.includes(name));
      const label = `${control.label} (${this.picks.length})`;
      return field ? [{ label, control, texts: { [field.name]: chosen } }] : [];
    });
  }

  send(control, texts) {
    this.select([]);
    this.controls.complete(control, texts);
  }

  make(call) {
    this.select([]);
    this.tap(call);
  }

  click(node) {
    if (!node) return this.select([]);
    const { moves } = this.stage;
    const pick = { ...node.dataset };
    const extended = [...this.picks, pick];
    const possible = (picks) =>
      progress(
        moves,
        picks.map((each) => each.target),
      ).possible;
    const isPicked = this.picks.some((each) => each.key === pick.key);
    this.cursor = pick.key;

    if (this.gathering().length && !pick.target.startsWith("@") && !isPicked) return this.select(extended);
    if (possible(extended) && !(isPicked && "card" in pick)) return this.advance(extended);
    if (isPicked) return this.select(this.picks.filter((each) => each.key !== pick.key));
    if (possible([pick])) return this.advance([pick]);
    if (this.fillForm(pick.target)) return;

    const illegal = attempt(
      moves,
      extended.map((each) => each.target),
    );
    if (illegal) this.make(illegal);
    else this.select("piece" in pick && moves.length ? [pick] : []);
  }

  /** A move is made as soon as it is certain. A set of cards waits to be confirmed. */
  advance(picks) {
    const { complete, next } = progress(
      this.stage.moves,
      picks.map((pick) => pick.target),
    );
    if (complete.length === 1 && !next.size && complete[0].ordered) this.make(complete[0].call);
    else this.select(picks);
  }

  /** Where moves cannot be listed, a click fills in part of a form, or all of it. */
  fillForm(target) {
    for (const control of this.unlisted()) {
      const has = (name) => control.fields.some((field) => field.name === name);
      const names = this.stage.clicks.map((click) => click.split(" ")).find((click) => click.every(has));
      if (!names) continue;

      const values = names.length > 1 ? target.split(" ") : [target];
      const texts = Object.fromEntries(names.map((name, index) => [name, values[index]]));
      // Its plain forms have buttons already, so a click is for one with more detail.
      if (control.buttons.length) this.controls.open(control, texts);
      else this.send(control, texts);
      return true;
    }
    return false;
  }

  key(event) {
    const node = event.target.closest("[data-target]");
    if (!node) return;
    const next = neighbour(node, event.key, targets());

    if (next) {
      this.cursor = next.dataset.key;
      this.select(this.picks);
      next.focus();
    } else if (event.key === "Enter" || event.key === " ") this.click(node);
    else if (event.key === "Escape") this.select([]);
    else return;
    event.preventDefault();
  }
}
