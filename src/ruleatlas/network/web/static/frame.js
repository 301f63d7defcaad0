// Running a UI file. Its frame has no origin, so it can reach neither this page nor the session.

import { element } from "./dom.js";

/** A UI file may play the game, and nothing else. */
const mayCall = (method) => method.startsWith("game.") || method === "table.enter";

async function answer(connection, { method, params }) {
  try {
    if (method === "client.read")
      return { token: "volity.ok", value: await connection.read(params.type, params.texts) };
    if (mayCall(method)) return { token: "volity.ok", value: await connection.call(method, params) };
    return { token: "client.forbidden", message: "A UI file may call only the game's own methods." };
  } catch ({ token = "client.bad_request", message, law }) {
    return { token, message, law };
  }
}

export function runInFrame(place, connection) {
  const { frame: address, name } = place.dataset;
  const frame = element("iframe", {
    sandbox: "allow-scripts allow-forms",
    referrerpolicy: "no-referrer",
    title: name,
    src: address,
  });
  const tell = (message) => frame.contentWindow.postMessage(message, "*");

  connection.on("call", tell);
  connection.on("shown", ({ stage }) => tell({ method: "client.stage", params: { stage } }));
  frame.addEventListener("load", () => connection.listen());
  addEventListener("message", async ({ source, data }) => {
    if (source !== frame.contentWindow || typeof data?.method !== "string") return;
    tell({ id: data.id, reply: await answer(connection, data) });
  });
  place.replaceWith(frame);
}
