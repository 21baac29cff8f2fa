// Asking the server, once or every two seconds. A TV's browser runs this too, so it needs little.
const RELEASE = new URL(import.meta.url).pathname.split("/")[2];
const PATIENCE_MS = 6000;
const POLL_MS = 2000;

let token = "";

/** It throws if no whole reply comes in time. `cause` is the app's own reason for an error: a
 * proxy's page says nothing of the game.
 * @param {string} url @param {{body?: object, headers?: Record<string, string>}} options
 * @returns {Promise<{status: number, text: string, cause: string, time: number}>} */
export async function request(url, { body, headers } = {}, mayRetry = true) {
  token = token || (document.querySelector("[name=csrf_token]")?.getAttribute("value") ?? "");
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  const sending = body && { "X-CSRFToken": token, "Content-Type": "application/json" };
  let response;
  let text;
  try {
    response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { "X-Live": RELEASE, ...sending, ...headers },
      signal: patience.signal,
      cache: "no-store",
    });
    text = await response.text();
  } finally {
    clearTimeout(timer);
  }
  const { status } = response;
  if (status === 400 && mayRetry) {
    // A page that was kept for use with no network has no live CSRF token.
    token = JSON.parse((await request("/token", {}, false)).text);
    return request(url, { body, headers }, false);
  }
  const isOurs = status >= 400 && response.headers.has("X-Live");
  return {
    status,
    text,
    cause: isOurs ? text : "",
    time: Date.parse(response.headers.get("Date") ?? ""),
  };
}

/** While the page is in view, one at a time. @param {() => Promise<unknown>} poll */
export function keepPolling(poll) {
  let isAsking = false;
  function ask() {
    if (document.hidden || isAsking) return;
    isAsking = true;
    poll().finally(() => {
      isAsking = false;
    });
  }
  setInterval(ask, POLL_MS);
  addEventListener("online", ask);
  document.addEventListener("visibilitychange", ask);
  ask();
}
