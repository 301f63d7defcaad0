// Forms from the fields that the server derives from a schema.

import { element, openDialog, prose } from "./dom.js";

const OPTIONAL_IN_VIEW = 3;

const labelled = (field, control) =>
  element("label", {}, field.label, control, field.hint && element("small", {}, prose(field.hint)));

function choices(pairs, chosen, properties) {
  const options = pairs.map(([value, label]) =>
    element("option", { value, selected: value === chosen }, label),
  );
  return element("select", properties, options);
}

function box(field, value) {
  const { name, required, keypad } = field;
  return element("input", {
    name,
    required,
    value,
    inputmode: keypad,
    autocomplete: "off",
    autocapitalize: "none",
  });
}

function actionField(field, text) {
  if (field.choices) {
    const blank =
      field.required && field.choices.length === 1 ? [] : [["", field.required ? "Choose…" : "–"]];
    return labelled(
      field,
      choices([...blank, ...field.choices], text, { name: field.name, required: field.required }),
    );
  }
  if (!field.parts) return labelled(field, box(field, text));

  const texts = text?.split(text.includes("|") ? " | " : " ") ?? [];
  const boxes = field.parts.map((part, index) => element("label", {}, part, box(field, texts[index])));
  const legend = element("legend", {}, field.label, field.hint && element("small", {}, field.hint));
  return element("fieldset", { class: "fields" }, legend, boxes);
}

function textsOf(form, fields) {
  const data = new FormData(form);
  const joined = (texts) => (texts.some(Boolean) ? texts.join(" | ") : "");
  return Object.fromEntries(fields.map(({ name }) => [name, joined(data.getAll(name))]));
}

/** A form that gives its texts to `submit`. If that fails it shows why, and keeps what was typed. */
export function actionForm(label, fields, submit, texts = {}, refusal = null) {
  const inView = fields.filter((field) => field.required).length + OPTIONAL_IN_VIEW;
  const isFront = (field, index) => index < inView || texts[field.name];
  const drawn = (some) =>
    element(
      "div",
      { class: "fields" },
      some.map((field) => actionField(field, texts[field.name] ?? field.value)),
    );
  const rest = fields.filter((field, index) => !isFront(field, index));
  const problem = element("div", { class: "problem", role: "alert" });
  const explain = ({ message, law }) =>
    problem.append(element("strong", {}, message), element("p", {}, prose(law)));
  if (refusal) explain(refusal);
  const send = element("button", { class: "primary" }, label);

  async function onsubmit(event) {
    event.preventDefault();
    problem.replaceChildren();
    send.disabled = true;
    try {
      await submit(textsOf(event.target, fields));
      event.target.reset();
    } catch (error) {
      explain(error);
    } finally {
      send.disabled = false;
    }
  }

  const more = rest.length && element("details", {}, element("summary", {}, "More detail"), drawn(rest));
  return element("form", { class: "stack", onsubmit }, drawn(fields.filter(isFront)), more, problem, send);
}

export function openForm({ label, fields, description }, submit, texts, refusal) {
  openDialog(label, (close) => {
    const form = actionForm(label, fields, (typed) => submit(typed).then(close), texts, refusal);
    return element(
      "div",
      { class: "stack" },
      description && element("p", { class: "muted" }, prose(description)),
      form,
    );
  });
}

/** One option of a ruleset. `change` receives its value. */
export function optionField(field, change) {
  const value = field.value ?? null;
  if (field.choices) {
    const pairs = field.choices.map(([choice, label]) => [JSON.stringify(choice), label]);
    const onchange = (event) => change(JSON.parse(event.target.value));
    return labelled(field, choices(pairs, JSON.stringify(value), { onchange, "data-key": field.name }));
  }

  const read = (text) => (!field.keypad ? text : text === "" ? null : Number(text));
  const onchange = (event) => change(read(event.target.value));
  const type = field.keypad ? "number" : "text";
  return labelled(
    field,
    element("input", { type, step: "any", value: String(value ?? ""), onchange, "data-key": field.name }),
  );
}
