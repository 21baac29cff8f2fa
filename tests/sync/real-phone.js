// A phone that runs the app's own storage and requests, on a network that fails by seeded chance.
import { AsyncLocalStorage } from "node:async_hooks";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beginGame, rematch } from "../../static/js/game/next-game.js";
import { copyOfSnapshot } from "../../static/js/game/replies.js";
import { Phone } from "../phones.js";

const running = new AsyncLocalStorage(); // The phone whose script is running.
const BEGAN = Date.now() - 3_600_000;
let clock = 0;
let random = 0;
let rematches = 0;

Date.now = () => BEGAN + ++clock;
Math.random = () => {
  random = (Math.imul(random, 1664525) + 1013904223) >>> 0;
  return random / 2 ** 32;
};

/** A seed always plays the same way. */
export function reseed(seed) {
  random = Math.imul(seed, 2654435761) >>> 0;
}
export const chance = (share) => Math.random() < share;
export const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

globalThis.crypto ??= (await import("node:crypto")).webcrypto; // Node 18 has no such global.
globalThis.addEventListener = () => {};
globalThis.document = { querySelector: () => null };
Object.defineProperty(globalThis, "localStorage", { get: () => running.getStore()?.storage });
globalThis.fetch = (url, options) => running.getStore().fetch(url, options);

class Storage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, text) {
    this[key] = text;
  }
  removeItem(key) {
    delete this[key];
  }
}

export class RealPhone extends Phone {
  table = { time: BEGAN };

  /** Each phone has its own copy of the modules, and so of what they hold. */
  static async make(number) {
    const folder = mkdtempSync(join(tmpdir(), "phone-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    cpSync(new URL("../../static/js", import.meta.url), folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), '{"type": "module"}');
    const load = (name) => import(pathToFileURL(join(folder, "sync", name)));
    const modules = { store: await load("store.js"), requests: await load("sync.js") };
    return Object.assign(new RealPhone(), { number }, modules);
  }

  open(server, snapshot) {
    Object.assign(this, { server, storage: new Storage(), isCut: false, isReliable: false });
    this.store.phone.copies.clear();
    this.show(copyOfSnapshot(snapshot, Date.now()));
  }

  show(copy) {
    this.localId = copy.localId;
    running.run(this, () => this.store.saveCopy(copy));
    return this;
  }

  rematch() {
    const id = `rematch-${++rematches}`.padEnd(22, "x");
    const start = { id, key: `${id}-key`, parent: this.copy };
    return this.show(beginGame(rematch(this.game), start, Date.now()));
  }

  /** Only what was stored is left. */
  reload() {
    this.store.phone.copies.clear();
    for (const key of Object.keys(this.storage)) this.storage[key] += " ";
    running.run(this, this.store.loadCopies);
  }

  get copy() {
    return this.store.phone.copies.get(this.localId);
  }

  do(type, details) {
    running.run(this, () => this.store.dispatch(type, this.localId, details));
    return this;
  }

  async fetch(url, { method, headers, body }) {
    if (this.isCut && !this.isReliable) throw new TypeError("no network");
    const reply = await this.server.request({ phone: this.number, url, method, headers, body });
    if (this.losesReplies || (!this.isReliable && chance(0.2)))
      throw new TypeError("the reply is lost");
    return new Response(reply.body || null, reply);
  }

  async sync() {
    await running.run(this, () => this.requests.sync(() => this.localId));
    return this;
  }

  async syncAndLoseTheReply() {
    this.losesReplies = true;
    await this.sync();
    this.losesReplies = false;
  }

  async syncSurely() {
    this.isReliable = true;
    await this.sync();
    this.isReliable = false;
  }
}
