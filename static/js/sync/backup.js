// A second store of this phone's copies, in IndexedDB. A browser may take a minute to write
// `localStorage` to disk, but IndexedDB is there as soon as its transaction ends.
//
// A copy stays here after it has been sent. Otherwise an older one from `localStorage` could bring
// back a hand that was undone since.
/** @import {Copy} from "../game/types.js" */

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("spades");
  request.onupgradeneeded = () =>
    request.result.createObjectStore("copies", { keyPath: "localId" });
  return resultOf(request);
}

/** Where IndexedDB is blocked or broken, the phone carries on with `localStorage` alone.
 * @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} work */
async function withStore(mode, work) {
  try {
    database ??= open();
    const transaction = (await database).transaction("copies", mode, { durability: "strict" });
    return await resultOf(work(transaction.objectStore("copies")));
  } catch {
    database = undefined;
  }
}

/** @returns {Promise<Copy[]>} */
export const readBackups = async () => (await withStore("readonly", (s) => s.getAll())) ?? [];

/** @param {Copy} copy */
export const backUp = (copy) => withStore("readwrite", (store) => store.put(copy));

/** @param {string} localId */
export const deleteBackup = (localId) => withStore("readwrite", (store) => store.delete(localId));
