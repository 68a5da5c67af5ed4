// The player's files. The game reads and writes them in memory, and each change is then stored in
// IndexedDB.
//
// The stored form must last: database "dead-reckoning", object store "files", a file's path as the
// key, and { bytes, at } as the value. `at` is when it was written, in milliseconds since 1970.

import { download } from "./transfer.js";

const NAME = "dead-reckoning";
const FILES = "files";
const DOWNLOADS = "/downloads/";
/** The milliseconds after which a file that could not be stored is tried again. */
const RETRY = 5000;

const FORBIDDEN =
  "this browser does not let the page store anything, so nothing is saved; allow site data for this page";
const FULL =
  "this browser's storage is full, so nothing new is saved; free some room on this device";
const OVERTAKEN = "another tab had saved the same thing first, and what it saved stands";
/**
 * Only here is the loser of such a race kept beside the winner. A match goes on in a save of its own,
 * and a copy of a duel would let its fixed orders be changed.
 */
const KEEPS_LOSERS = /^\/(maps|drafts)\//;

/** Files in memory. A worker has only this. */
export class Files {
  files = new Map();

  read(path) {
    return this.files.get(path)?.bytes;
  }

  writtenAt(path) {
    return this.files.get(path)?.at;
  }

  size(path) {
    return this.files.get(path).bytes.length;
  }

  pathsUnder(folder) {
    const start = folder.endsWith("/") ? folder : `${folder}/`;
    return [...this.files.keys()].filter((path) => path.startsWith(start));
  }

  /** With no file, the path is freed. */
  set(path, file) {
    if (file) this.files.set(path, file);
    else this.files.delete(path);
  }
}

export class Store extends Files {
  #database;
  #otherTabs;
  #onChange;
  /** When each stored file was written, as far as this tab knows. */
  #storedAt = new Map();
  /** The paths at which memory is ahead of the database, in the order of their changes. */
  #unstored = new Set();
  /** The paths that have been written in the present frame. */
  #justWritten = [];
  /** For a path that is to be freed, those that must be stored first. */
  #awaited = new Map();
  #isStoring = false;
  #retry;
  #trouble;

  /** `onChange` is called when storing has ended, or another tab has changed a file. */
  static async open(onChange) {
    const store = new Store();
    store.#onChange = onChange;
    try {
      await store.#load();
    } catch {
      store.#database = undefined;
      store.#trouble = FORBIDDEN;
    }
    return store;
  }

  /** `bytes` is a view of the game's memory, so it is copied. */
  write(path, bytes) {
    if (path.startsWith(DOWNLOADS)) {
      download(path.slice(DOWNLOADS.length), bytes.slice());
      return;
    }
    const at = Math.max(Date.now(), (this.writtenAt(path) ?? 0) + 1);
    this.#awaited.delete(path);
    if (this.#justWritten.push(path) === 1) queueMicrotask(() => (this.#justWritten = []));
    this.#change(path, { bytes: bytes.slice(), at });
  }

  /** The game removes a draft once its map is written, so a removal waits for its frame's writes. */
  remove(path) {
    this.#awaited.set(path, [...this.#justWritten]);
    this.#change(path, undefined);
  }

  isStoring() {
    return this.#isStoring;
  }

  trouble() {
    return this.#trouble;
  }

  /** Whether closing the page now would lose something that may yet be stored. */
  hasUnstored() {
    return this.#unstored.size > 0;
  }

  /** A page that is closing hears no answers, so this stores without asking what is there. */
  storeAtOnce() {
    if (this.#unstored.size === 0) return;
    const transaction = this.#database.transaction(FILES, "readwrite");
    for (const path of this.#unstored) {
      if (this.files.has(path)) transaction.objectStore(FILES).put(this.files.get(path), path);
    }
    transaction.commit();
  }

  async #load() {
    this.#database = await connect();
    this.#otherTabs = new BroadcastChannel(NAME);
    this.#otherTabs.onmessage = ({ data: path }) => this.#reread(path);
    const files = this.#database.transaction(FILES).objectStore(FILES);
    const [paths, values] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
    paths.forEach((path, index) => this.#adopt(path, values[index]));
  }

  #adopt(path, file) {
    this.set(path, file);
    this.#storedAt.set(path, file?.at);
  }

  async #reread(path) {
    const file = await answer(this.#database.transaction(FILES).objectStore(FILES).get(path));
    if (!this.#unstored.has(path)) this.#adopt(path, file);
    this.#onChange();
  }

  #change(path, file) {
    this.set(path, file);
    if (!this.#database) return;
    this.#unstored.add(path);
    if (!this.#isStoring) this.#storeAll();
  }

  /** A file that cannot be stored is tried again. */
  async #storeAll() {
    clearTimeout(this.#retry);
    this.#isStoring = true;
    let trouble;
    // A set's iterator also visits what is added meanwhile.
    for (const path of this.#unstored) {
      if (this.#awaited.get(path)?.some((first) => first !== path && this.#unstored.has(first))) continue;
      try {
        const wasOvertaken = await this.#store(path);
        if (wasOvertaken) trouble = OVERTAKEN;
      } catch (error) {
        trouble = error?.name === "QuotaExceededError" ? FULL : failure(error);
        // A browser may close the database, as Safari does behind a page that has slept.
        this.#database = await connect().catch(() => this.#database);
      }
    }
    this.#trouble = trouble;
    if (this.#unstored.size > 0) this.#retry = setTimeout(() => this.#storeAll(), RETRY);
    this.#isStoring = false;
    this.#onChange();
  }

  /** Says whether another tab had stored the file first. What it stored then stands. */
  async #store(path) {
    const ours = this.files.get(path);
    const transaction = this.#database.transaction(FILES, "readwrite", { durability: "strict" });
    const files = transaction.objectStore(FILES);
    const found = await answer(files.get(path));
    const wasOvertaken = found !== undefined && found.at !== this.#storedAt.get(path);
    if (!wasOvertaken) {
      if (ours) files.put(ours, path);
      else files.delete(path);
    }
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.#unstored.delete(path);
    const latest = this.files.get(path);
    if (wasOvertaken) {
      this.#adopt(path, found);
      if (latest && KEEPS_LOSERS.test(path)) {
        this.#change(path.replace(/(\.\w+)?$/, `-${latest.at}$1`), latest);
      }
    } else {
      this.#storedAt.set(path, ours?.at);
      this.#otherTabs.postMessage(path);
      if (latest !== ours) this.#unstored.add(path);
    }
    return wasOvertaken;
  }
}

function connect() {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  return answer(opening);
}

function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function failure(error) {
  return `this browser's storage failed (${error?.name}), so nothing new is saved for now`;
}
