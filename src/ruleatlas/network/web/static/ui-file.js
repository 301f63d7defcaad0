// Our own UI file: the same stage as the table page's, behind postMessage.

import { byId, notify } from "./dom.js";
import { Stage } from "./stage.js";

const waiting = new Map();
let lastId = 0;

function call(method, params) {
  notify();
  parent.postMessage({ id: ++lastId, method, params }, "*");
  return new Promise((resolve, reject) => {
    waiting.set(lastId, (reply) => (reply.token === "volity.ok" ? resolve(reply.value) : reject(reply)));
  });
}

const stage = new Stage({ call, read: (type, texts) => call("client.read", { type, texts }) });

addEventListener("message", ({ source, data }) => {
  if (source !== parent) return;
  if (data.reply) {
    waiting.get(data.id)?.(data.reply);
    waiting.delete(data.id);
  } else if (data.method === "client.stage") {
    byId("waiting").hidden = Boolean(data.params.stage);
    stage.show(data.params.stage);
  }
});
