// The record viewer.

import { request } from "./api.js";
import { byId, reporting } from "./dom.js";
import { draw } from "./stage.js";

const STEPS_AT_A_TIME = 20;
const [slider, seat, log] = ["step", "seat", "log"].map(byId);
const pages = new Map();

async function stageAt(step) {
  const query = new URLSearchParams({
    cursor: step - (step % STEPS_AT_A_TIME),
    ...(seat.value && { seat: seat.value }),
  });
  const address = `/web/records/${byId("record").dataset.id}?${query}`;
  if (!pages.has(address)) pages.set(address, request("GET", address));
  try {
    return (await pages.get(address)).items[step % STEPS_AT_A_TIME];
  } catch (error) {
    pages.delete(address);
    throw error;
  }
}

const show = reporting(async () => {
  const [step, viewer] = [slider.valueAsNumber, seat.value];
  const stage = await stageAt(step);
  if (step !== slider.valueAsNumber || viewer !== seat.value) return;

  draw(stage);
  const line = log.children[step - 1];
  log.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line?.setAttribute("aria-current", "step");
  log.scrollTop = (line?.offsetTop ?? 0) - log.clientHeight / 2;
  byId("caption").textContent = line?.textContent ?? "The start";
});

function goTo(step) {
  slider.value = Math.max(0, Math.min(slider.max, step));
  show();
}

for (const stepper of document.querySelectorAll("[data-by]")) {
  stepper.addEventListener("click", () => goTo(slider.valueAsNumber + Number(stepper.dataset.by)));
}
log.addEventListener(
  "click",
  (event) => event.target.closest("button") && goTo(event.target.closest("button").value),
);
addEventListener("keydown", ({ key, target, altKey }) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by && !altKey && !target.matches("input, select")) goTo(slider.valueAsNumber + by);
});
slider.addEventListener("input", show);
seat.addEventListener("change", show);
show();
