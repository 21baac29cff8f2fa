// The service worker. It caches two pages and the files that they name, so that the app opens with
// no server. Neither page holds a link, since a link may be replaced later.
const worker = /** @type {any} */ (self);
const HOME = "/?offline";
const TABLE = "/table";
const PATIENCE_MS = 3000;

/** Pages are stored only after their own release's files, so the two never mix. */
async function storePages(paths = [HOME, TABLE]) {
  const cache = await caches.open("spades");
  const filesOf = async (/** @type {Response | undefined} */ page) =>
    (await page?.clone().text())?.match(/\/assets\/[^"]+/g) ?? [];
  for (const path of paths) {
    const page = await fetch(path);
    if (!page.ok) throw new Error(`${path} is out of reach`);
    for (const file of await filesOf(page)) if (!(await cache.match(file))) await cache.add(file);
    await cache.put(path, page);
  }
  const pages = await Promise.all(
    [HOME, TABLE].map((path) => cache.match(path, { ignoreVary: true })),
  );
  const needed = new Set((await Promise.all(pages.map(filesOf))).flat().concat(HOME, TABLE));
  for (const { url } of await cache.keys()) {
    if (!needed.has(url.slice(location.origin.length))) await cache.delete(url);
  }
}

/** One at a time, or one would delete the files that another is adding. @param {string[]} [paths] */
const storeInTurn = (paths) => navigator.locks.request("keep", () => storePages(paths));

/** The server's page if it comes. @param {any} event */
async function pageFor(event) {
  const { method, url } = event.request;
  const { pathname } = new URL(url);
  const isCached = /^\/(table|score\/[\w-]+)?$/.test(pathname);
  const tooSlow = new Promise(
    (_, fail) => isCached && method === "GET" && setTimeout(fail, PATIENCE_MS),
  );
  try {
    const response = await Promise.race([fetch(event.request), tooSlow]);
    // A proxy answers so for a server that is down.
    if (isCached && [502, 503, 504].includes(response.status)) throw new Error("No server");
    if (pathname === "/" && response.ok) event.waitUntil(storeInTurn([HOME]).catch(() => {}));
    return response;
  } catch {
    if (method === "POST") return Response.redirect(TABLE, 303);
    const page = await caches.match(pathname === "/" ? HOME : TABLE, { ignoreVary: true });
    return page ?? Response.error();
  }
}

worker.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(storeInTurn().then(() => worker.skipWaiting()));

worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());

worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && (request.method === "GET" || pathname === "/")) {
    event.respondWith(pageFor(event));
  } else if (pathname.startsWith("/assets/")) {
    const cached = caches.match(request, { ignoreVary: true });
    event.respondWith(cached.then((file) => file ?? fetch(request)));
  }
};
