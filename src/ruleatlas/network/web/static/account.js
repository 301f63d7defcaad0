// Signing in and out.

import { API, request } from "./api.js";
import { byId, reporting } from "./dom.js";

async function signIn(event) {
  event.preventDefault();
  const credentials = Object.fromEntries(new FormData(event.target));
  await request("POST", `${API}/${event.submitter.value}`, { ...credentials, cookie: true });
  const cameFromTable = document.referrer.startsWith(`${location.origin}/tables/`);
  location.assign(cameFromTable ? document.referrer : "/");
}

async function signOut() {
  await request("DELETE", `${API}/sessions/current`);
  location.assign("/");
}

byId("sign-in")?.addEventListener("submit", reporting(signIn));
byId("sign-out")?.addEventListener("click", reporting(signOut));
