// Asking the server, once or every two seconds. A TV's browser runs this too, so it needs little.
const RELEASE = new URL(import.meta.url).pathname.split("/")[2];
const PATIENCE_MS = 6000;
const POLL_MS = 2000;
const LONGEST_WAIT_MS = 60_000;

let token = "";

/** It throws if no whole reply comes in time. `cause` is the app's own reason for an error: a
 * proxy's page says nothing of the game. `kind` names that error, for code to tell it from others.
 * @param {string} url @param {{body?: object, headers?: Record<string, string>}} options
 * @returns {Promise<{status: number, text: string, cause: string, kind: string, time: number}>} */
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
    // A page from the service worker’s cache has no live CSRF token.
    token = JSON.parse((await request("/token", {}, false)).text);
    return request(url, { body, headers }, false);
  }
  const kind = response.headers.get("X-Live") ?? "";
  return {
    status,
    text,
    cause: kind ? text : "",
    kind,
    time: Date.parse(response.headers.get("Date") ?? ""),
  };
}

/** Polls while the page is in view, one request at a time. `poll` resolves to false if it got no
 * answer. The wait then doubles, so that a slow server can catch up.
 * @param {() => Promise<unknown>} poll */
export function keepPolling(poll) {
  let wait = POLL_MS;
  let timer = 0;
  let isAsking = false;

  async function ask() {
    if (document.hidden || isAsking) return;
    clearTimeout(timer);
    isAsking = true;
    try {
      const isAnswered = (await poll()) !== false;
      wait = isAnswered ? POLL_MS : Math.min(2 * wait, LONGEST_WAIT_MS);
    } finally {
      isAsking = false;
      timer = setTimeout(ask, wait);
    }
  }

  function startAfresh() {
    wait = POLL_MS;
    ask();
  }

  function onUserAction() {
    if (wait > POLL_MS) startAfresh();
  }

  addEventListener("online", startAfresh);
  document.addEventListener("visibilitychange", startAfresh);
  addEventListener("pointerdown", onUserAction);
  addEventListener("keydown", onUserAction);
  ask();
}
