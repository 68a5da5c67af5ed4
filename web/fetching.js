// Fetching the game's large files, and keeping the page for when there is no network.
//
// Every file but index.html and offline.js is in a folder that is named for its contents, so a
// copy of it is never out of date.

import { ATLAS, GAME, SCRIPTS, SIZES } from "./contents.js";

const HOME = new URL("..", import.meta.url);
const CACHE = `dead-reckoning ${HOME.pathname}`;

/** A browser has no cache for a page that is not served over HTTPS, or may store nothing. */
async function openCache() {
  try {
    return await caches.open(CACHE);
  } catch {
    return undefined;
  }
}

/** Gives the bytes of some files, and shows on a bar how many of them have come. */
export async function fetchLarge(paths, bar) {
  const cache = await openCache();
  bar.max = paths.reduce((sum, path) => sum + SIZES[path], 0);
  bar.value = 0;
  async function fetchOne(path) {
    const address = new URL(path, HOME);
    const kept = await cache?.match(address);
    const response = kept ?? (await fetch(address));
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const chunks = [];
    const reader = response.body.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      chunks.push(read.value);
      bar.value += read.value.length;
    }
    const whole = new Blob(chunks);
    if (whole.size !== SIZES[path]) throw new Error(`${path} came damaged`);
    // If there is no room for it, it is only fetched again next time.
    if (!kept) await cache?.put(address, new Response(whole)).catch(() => {});
    return new Uint8Array(await whole.arrayBuffer());
  }
  return Promise.all(paths.map(fetchOne));
}

/** Holds the page up until a file has come. Only so can it be had in the middle of a frame. */
export function fetchAtOnce(path) {
  const request = new XMLHttpRequest();
  request.open("GET", new URL(path, HOME), false);
  // Such a request gives only text, and in this character set each letter holds a byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.responseText.length !== SIZES[path]) throw new Error(`${path} could not be fetched`);
  return Uint8Array.from(request.responseText, (letter) => letter.charCodeAt(0));
}

/** Keeps this version whole before index.html leads to it, and only then lets go of older ones. */
export async function keepForOffline() {
  const cache = await openCache();
  if (!cache || !navigator.serviceWorker) return;
  // While a tab holds the lock of its version, no other deletes that.
  navigator.locks.request(GAME, { mode: "shared" }, () => new Promise(() => {}));
  await navigator.serviceWorker.register(new URL("offline.js", HOME));
  if (!(await cache.match(new URL(`${GAME}/game.wasm.packed`, HOME)))) return;
  for (const address of SCRIPTS.map((path) => new URL(path, HOME))) {
    if (!(await cache.match(address))) await cache.add(address);
  }
  const index = await fetch(new URL("index.html", HOME));
  const text = await index.text();
  if (!text.includes(GAME)) return;
  await cache.put(HOME, new Response(text, { headers: { "Content-Type": "text/html" } }));
  const { held } = await navigator.locks.query();
  const inUse = ["", GAME, ATLAS, ...held.map((lock) => lock.name)];
  for (const request of await cache.keys()) {
    const [folder] = request.url.slice(HOME.href.length).split("/");
    if (!inUse.includes(folder)) await cache.delete(request);
  }
}
