// Buttons and forms for the actions that are not made on the scene.

import { button, confirmThen, element, notify, openDialog, patch, prose } from "./dom.js";
import { actionForm, openForm } from "./forms.js";

/** Beyond the first action, one with more buttons than this keeps them in a dialog. */
const FEW_BUTTONS = 4;
const STRAINS = ["♣", "♦", "♥", "♠", "NT"];

/** A suit or a bid has its own column and colour. */
function strainClass(label) {
  const index = STRAINS.indexOf(label.replace(/^\d/, ""));
  return index < 0 ? "" : `strain-${index + 1}`;
}

export class Controls {
  /** `referee` has `tap(call)`, which shows its own refusal, and `submit(type, texts)`, which throws it. */
  constructor(root, referee) {
    this.referee = referee;
    this.main = element("div", { class: "stack" });
    this.aside = element("div", { class: "row" });
    this.others = element("div", { class: "row" });
    this.more = element(
      "details",
      { class: "box", hidden: true },
      element("summary", {}, "More actions"),
      this.others,
    );
    root.append(this.main, this.aside, this.more);
  }

  show(controls) {
    const isShort = ({ buttons }, index) => buttons.length && (index === 0 || buttons.length <= FEW_BUTTONS);
    const front = controls
      .filter(({ rank }) => rank === "main")
      .filter((each, index) => each.inline || each.on_scene || isShort(each, index));
    const aside = controls.filter((each) => each.rank !== "more" && !front.includes(each));
    const others = controls.filter(({ rank }) => rank === "more");

    // A form is tall, so unless it leads it goes below the buttons.
    const isLate = (control) => control.inline && control !== front[0];
    const inOrder = [...front.filter((each) => !isLate(each)), ...front.filter(isLate)];

    patch(this.main, inOrder, (control) => this.upFront(control));
    patch(this.aside, aside, (control) => this.opener(control));
    patch(this.others, others, (control) => this.opener(control));
    this.more.hidden = !others.length;
  }

  upFront(control) {
    const { label, type, fields, buttons, description, inline } = control;
    if (buttons.length === 1 && !buttons[0].label && !buttons[0].subject && !control.on_scene) {
      const only = button(label, () => this.press(control, buttons[0]), { class: "tap", title: description });
      return element("div", { class: "action lone" }, only, fields.length && this.formLink(control));
    }

    const title = control.on_scene
      ? element("p", { class: "muted" }, prose(description || label))
      : element("h2", { title: description }, label);
    const heading = element(
      "div",
      { class: "row spread" },
      title,
      !inline && fields.length && this.formLink(control),
    );
    const body = inline
      ? actionForm(label, fields, (texts) => this.referee.submit(type, texts))
      : this.pad(control);
    return element(
      "section",
      { class: inline ? "action box" : "action", "aria-label": label },
      heading,
      body,
    );
  }

  formLink(control, before = () => {}) {
    const words = control.on_scene ? "Type it" : "Details";
    return button(words, () => (before(), this.open(control)), {
      class: "link",
      "aria-label": `${words}: ${control.label}`,
    });
  }

  /** In a contest of two, each side has its own column. */
  pad(control, before = () => {}) {
    const taps = control.buttons.map((each) => {
      const { label, subject, side } = each;
      const deed = label || (control.on_scene && control.label); // There it has no heading.
      const words = deed && subject ? [element("small", {}, subject), deed] : deed || subject || control.label;
      const name = [control.label, [subject, label].filter(Boolean).join(", ")].filter(Boolean).join(": ");
      return button(words, () => (before(), this.press(control, each)), {
        class: `tap side-${side ?? "none"} ${strainClass(label)}`,
        "aria-label": name,
      });
    });
    const isSided = [0, 1].every((seat) => control.buttons.some(({ side }) => side === seat));
    return element("div", { class: isSided ? "pad sided" : "pad" }, taps);
  }

  opener(control) {
    const { label, buttons, fields, description: title } = control;
    if (buttons.length === 1 && !fields.length)
      return button(label, () => this.press(control, buttons[0]), { title });
    if (!buttons.length) return button(`${label}…`, () => this.open(control), { title });

    const choices = (close) =>
      element(
        "div",
        { class: "stack" },
        element("p", { class: "muted" }, prose(title)),
        this.pad(control, close),
        this.formLink(control, close),
      );
    return button(`${label}…`, () => openDialog(label, choices), { title });
  }

  open(control, texts, refusal) {
    openForm(control, (typed) => this.referee.submit(control.type, typed), texts, refusal);
  }

  /** Send what clicks have filled in. The form opens if it needs more, or to say why it was refused. */
  async complete(control, clicked) {
    const suggested = control.fields.filter(({ value }) => value).map(({ name, value }) => [name, value]);
    const texts = { ...Object.fromEntries(suggested), ...clicked };
    if (control.fields.some(({ name, required }) => required && !texts[name])) return this.open(control, texts);
    try {
      await this.referee.submit(control.type, texts);
    } catch (error) {
      if (control.fields.length > 1) this.open(control, texts, error);
      else notify(error.message, error.law);
    }
  }

  press(control, { call, texts }) {
    if (texts) this.open(control, texts);
    else if (control.drastic) confirmThen(control.label, control.description, () => this.referee.tap(call));
    else this.referee.tap(call);
  }
}
