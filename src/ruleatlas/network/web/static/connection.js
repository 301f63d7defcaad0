// One table, kept up to date. The stream says when something happened; the page then asks what to show.

import { API, Refusal, callReferee, ensureSession, request } from "./api.js";
import { notify } from "./dom.js";

const RETRY_MS = 2000;

export class Connection extends EventTarget {
  lines = 30;
  #calls = Promise.resolve();
  #stale = false;
  #fetching = false;
  #stream;

  /** Emits "shown" with the table as the page shows it, "call" with each of the referee's, and "online". */
  constructor(id) {
    super();
    this.id = id;
    addEventListener("pagehide", () => this.#stream.close());
    addEventListener("pageshow", (event) => event.persisted && this.listen());
    addEventListener("online", () => this.listen());
  }

  on(name, listener) {
    this.addEventListener(name, (event) => listener(event.detail));
  }

  get #isClosed() {
    return this.shown?.table.state === "closed";
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /** A new stream begins with the whole state. The browser resumes a broken one by itself. */
  listen() {
    this.#stream?.close();
    if (this.#isClosed) return;
    const stream = (this.#stream = new EventSource(`${API}/tables/${this.id}/events`));
    stream.onopen = () => this.refresh();
    stream.onmessage = (event) => {
      this.#emit("call", JSON.parse(event.data));
      this.refresh();
    };
    stream.onerror = () => {
      this.#emit("online", false);
      if (stream.readyState === EventSource.CLOSED)
        setTimeout(() => stream === this.#stream && this.listen(), RETRY_MS);
      this.refresh();
    };
  }

  async refresh() {
    this.#stale = true;
    if (this.#fetching) return;
    this.#fetching = true;
    try {
      while (this.#stale) {
        await new Promise((resolve) => setTimeout(resolve)); // lets the rest of a burst of calls arrive
        this.#stale = false;
        this.shown = await request("GET", `/web/tables/${this.id}?lines=${this.lines}`);
        if (this.#isClosed) this.#stream.close();
        this.#emit("shown", this.shown);
        this.#emit("online", this.#stream.readyState === EventSource.OPEN || this.#isClosed);
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#emit("online", false);
      if (this.#stream.readyState === EventSource.OPEN) setTimeout(() => this.refresh(), RETRY_MS);
    } finally {
      this.#fetching = false;
    }
  }

  /** Calls go one at a time, so that quick taps arrive in order. A refusal is thrown with its law. */
  call(method, params) {
    notify();
    const answer = this.#calls.then(async () => {
      if (await ensureSession()) this.listen();
      try {
        return await callReferee(this.id, method, params);
      } catch (error) {
        const law = error.token === "volity.not_your_turn" ? "in_turn" : error.token?.replace(/^game\./, "");
        error.law = this.shown?.laws[law];
        throw error;
      } finally {
        this.refresh();
      }
    });
    this.#calls = answer.catch(() => {});
    return answer;
  }

  read(type, texts) {
    return request("POST", `/web/tables/${this.id}/params`, { type, texts });
  }
}
