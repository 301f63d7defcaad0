// The table's log, and the official's corrections to it.

import { button, byId, element, openDialog, patch, reporting } from "./dom.js";
import { actionForm } from "./forms.js";

export class History {
  constructor(connection) {
    this.connection = connection;
    byId("undo").addEventListener(
      "click",
      reporting(() => connection.call("table.undo")),
    );
    byId("earlier").addEventListener("click", () => {
      connection.lines = Math.min(connection.lines * 4, 20000);
      connection.refresh();
    });
  }

  show({ log, table }) {
    const correctable =
      ["active", "disrupted", "abandoned"].includes(table.state) ||
      (table.state === "setup" && table.names.length > 0);
    const lines = log.map((line) => ({ ...line, texts: correctable ? line.texts : null })).reverse();
    byId("history").hidden = !log.length;
    byId("undo").hidden = !lines[0]?.texts;
    byId("earlier").hidden = log.length < this.connection.lines;
    patch(byId("log"), lines, (line) => this.line(line));

    const latest = lines[0]
      ? `${lines[0].who ?? ""} ${lines[0].what}. ${table.summary?.call ?? table.summary?.scoreline ?? ""}`
      : "";
    if (byId("latest").textContent !== latest) byId("latest").textContent = latest;
  }

  line(line) {
    const words = element(
      "span",
      {},
      line.who && element("span", { class: "muted" }, `${line.who} `),
      line.what,
    );
    const amend =
      line.texts &&
      button("Amend", () => this.amend(line), {
        class: "link",
        "aria-label": `Amend ${line.index + 1}, ${line.what}`,
      });
    return element("li", {}, words, amend);
  }

  /** Change an earlier action, remove it, or put a forgotten one before it. */
  amend(line) {
    const { connection } = this;
    const { forms } = connection.shown;
    const written = async (type, texts) => ({
      type,
      params: await connection.read(type, texts),
      seat: type === line.type ? line.seat : null,
    });

    openDialog(`Amend “${line.what}”`, (close) => {
      const replaceWith = (actions) =>
        connection.call("table.amend", { index: line.index, actions }).then(close);
      const kinds = Object.entries(forms).map(([type, { label }]) =>
        element("option", { value: type, selected: type === line.type }, label),
      );
      const kind = element("select", { onchange: () => slot.replaceChildren(form()) }, kinds);
      const before = element("input", { type: "checkbox" });

      const save = async (texts) => {
        const kept = before.checked ? [await written(line.type, line.texts)] : [];
        await replaceWith([await written(kind.value, texts), ...kept]);
      };
      const form = () =>
        actionForm("Save", forms[kind.value].fields, save, kind.value === line.type ? line.texts : {});
      const slot = element("div", {}, form());
      const remove = button(
        "Remove it",
        reporting(() => (close(), replaceWith([]))),
        { class: "danger" },
      );
      const insertion = element("label", { class: "row" }, before, "Keep it, and insert this before it");
      return element(
        "div",
        { class: "stack" },
        element("label", {}, "Action", kind),
        insertion,
        slot,
        remove,
      );
    });
  }
}
