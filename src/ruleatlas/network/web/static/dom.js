// Making and updating elements. Strings only ever become text nodes.

export const byId = (id) => document.getElementById(id);

/** An element. Properties that begin with "on" are listeners; falsy children and attributes are left out. */
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value || value === "") made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const button = (label, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** Words in which `backticks` mark code. */
export const prose = (words) =>
  (words ?? "").split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

/** A scene as the server drew it. */
export function picture(svg) {
  const drawn = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const [width, height] = ["width", "height"].map((side) => Number(drawn.getAttribute(side)));
  const wide = width > 640;
  const shape = wide ? "wide" : height > 0.7 * width ? "square" : "";
  return element("div", { class: `panel ${shape}`, tabindex: wide && "0" }, drawn);
}

const shownItems = new WeakMap();
const identity = (node) => node?.dataset?.key ?? node?.textContent;

/** Show a list, redrawing only the items that changed, so that typing and focus survive an update. */
export function patch(container, items, render) {
  const focused = container.contains(document.activeElement) ? document.activeElement : null;
  const known = new Map([...container.children].map((node) => [shownItems.get(node), node]));

  const nodes = items.map((item) => {
    const content = JSON.stringify(item);
    const node = known.get(content) ?? render(item);
    known.delete(content);
    shownItems.set(node, content);
    return node;
  });
  for (const node of [...container.children]) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    if (container.children[index] !== node) container.insertBefore(node, container.children[index] ?? null);
  });

  if (focused && focused !== document.activeElement) {
    const candidates = [...container.querySelectorAll("button, summary, [data-key]")];
    candidates.find((node) => identity(node) === identity(focused))?.focus({ preventScroll: true });
  }
}

/** Tell of a refusal and its law, or with no message clear the last one. */
export function notify(message, law) {
  const dismiss = button("×", () => notify(), { class: "link", "aria-label": "Dismiss" });
  const words = element("div", {}, element("strong", {}, message), law && element("p", {}, prose(law)));
  byId("notice").replaceChildren(...(message ? [words, dismiss] : []));
}

/** A handler whose failure is shown rather than lost. */
export const reporting =
  (work) =>
  async (...given) => {
    try {
      return await work(...given);
    } catch (error) {
      notify(error.message, error.law);
    }
  };

/** A modal dialog that removes itself when it closes. `content` receives the function that closes it. */
export function openDialog(title, content) {
  const dialog = element("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  const close = () => dialog.close();
  const cancel = button("Cancel", close, { class: "link" });
  dialog.append(element("div", { class: "row spread" }, element("h2", {}, title), cancel), content(close));
  document.body.append(dialog);
  dialog.showModal();
  const boxes = [...dialog.querySelectorAll("input, select")];
  (boxes.find((box) => box.required && !box.value) ?? boxes[0])?.focus();
}

export function confirmThen(label, explanation, deed) {
  openDialog(`${label}?`, (close) => {
    const confirm = button(label, () => (close(), deed()), { class: "danger" });
    return element("div", { class: "stack" }, element("p", {}, prose(explanation)), confirm);
  });
}
