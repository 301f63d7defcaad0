// The front page: starting at once, and searching as one types.

import { byId, reporting } from "./dom.js";
import { playBots } from "./starting.js";

const PAUSE_MS = 150;

for (const play of document.querySelectorAll("[data-start]")) {
  play.addEventListener(
    "click",
    reporting(() => playBots(JSON.parse(play.dataset.start))),
  );
}

const box = byId("search");
let timer;

async function search() {
  const query = box.value;
  const address = query ? `/?${new URLSearchParams({ q: query })}` : "/";
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  if (query !== box.value) return;

  byId("catalogue").replaceWith(page.getElementById("catalogue"));
  byId("showcase").hidden = Boolean(query);
  history.replaceState(null, "", address);
}

box.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(reporting(search), PAUSE_MS);
});
