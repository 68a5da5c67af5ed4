// Files on their way into the page, and out of it.

const MIB = 1024 * 1024;
/** More than this at one time is no map, and would only fill the memory. */
const MOST_BYTES = 512 * MIB;
const MOST_FILES = 2000;
/** Larger files last only for this visit. A map that is played from them is kept all the same. */
const MOST_STORED_BYTES = 16 * MIB;
/** Files that came in are kept for at least so many milliseconds, for any tab that is using them. */
const DAY = 24 * 60 * 60 * 1000;

export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Sends the game the paths of whatever is chosen or dropped, once that is in the store. */
export function listenForFiles(chooser, store, send) {
  async function receive(finding) {
    try {
      const paths = await takeIn(await finding, store);
      if (paths.length > 0) send({ files: paths });
    } catch (error) {
      send({ notice: `The files could not be opened: ${error.message}` });
    }
  }
  chooser.addEventListener("change", () => {
    receive([...chooser.files].map((file) => [file.name, file]));
    chooser.value = "";
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const { items, files } = event.dataTransfer;
    const folders = [...items].map((item) => item.webkitGetAsEntry());
    const hasFolder = folders.some((entry) => entry?.isDirectory);
    receive(hasFolder ? filesIn(folders, []) : [...files].map((file) => [file.name, file]));
  });
}

/** Removes the files that came in some time ago, unless a map, a draft or a setting leads to them. */
export function clearOldUploads(store) {
  const old = store.pathsUnder("/opened").filter((path) => store.writtenAt(path) < Date.now() - DAY);
  if (old.length === 0) return;
  const referring = [...store.pathsUnder("/maps"), ...store.pathsUnder("/drafts"), "/settings.json"];
  const texts = referring.map((path) => new TextDecoder().decode(store.read(path)));
  const used = new Set(texts.flatMap((text) => text.match(/\/opened\/[\w-]+/g) ?? []));
  for (const path of old) {
    if (!used.has(path.split("/", 3).join("/"))) store.remove(path);
  }
}

/** Adds each file among some entries, at any depth, to `found` with its path. */
async function filesIn(entries, found) {
  for (const entry of entries) {
    if (!entry || entry.name.startsWith(".") || found.length > MOST_FILES) continue;
    if (entry.isFile) {
      found.push([entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]);
      continue;
    }
    const reader = entry.createReader();
    const readMore = () => new Promise((...ends) => reader.readEntries(...ends));
    for (let more = await readMore(); more.length > 0; more = await readMore()) {
      await filesIn(more, found);
    }
  }
  return found;
}

/**
 * The files get a folder that is named for their contents. So the same files, opened again, take
 * no more room, and a voyage that has come in before is known again.
 */
async function takeIn(named, store) {
  const size = named.reduce((sum, [, file]) => sum + file.size, 0);
  if (size > MOST_BYTES || named.length > MOST_FILES) {
    throw new Error("they are too many or too large; choose only the map, and what it refers to");
  }
  const contents = [];
  for (const [, file] of named) contents.push(new Uint8Array(await file.arrayBuffer()));
  const folder = `/opened/${size.toString(36)}-${checksum(contents).toString(36)}`;
  return named.map(([name], index) => {
    const path = `${folder}/${name}`;
    if (store.read(path)) return path;
    if (size <= MOST_STORED_BYTES) store.write(path, contents[index]);
    else store.set(path, { bytes: contents[index], at: Date.now() });
    return path;
  });
}

/** This is FNV-1a. A page that is not served over HTTPS has no hash of the browser's. */
function checksum(contents) {
  let sum = 0x811c9dc5;
  for (const bytes of contents) {
    for (let index = 0; index < bytes.length; index += 1) {
      sum = Math.imul(sum ^ bytes[index], 0x01000193);
    }
  }
  return sum >>> 0;
}
