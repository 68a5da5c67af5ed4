// Starts the game, and runs its frames. The game reaches the page through `globalThis.host`.

import { Atlas } from "./atlas.js";
import { Bookmarks } from "./bookmarks.js";
import { GAME } from "./contents.js";
import { fetchLarge, keepForOffline } from "./fetching.js";
import { decompress } from "./fzstd.js";
import start, { PageShell } from "./game.js";
import { IS_APPLE, listenToPointers } from "./input.js";
import { Keyboard } from "./keyboard.js";
import { Speaker } from "./speaker.js";
import { Store } from "./store.js";
import { clearOldUploads, listenForFiles } from "./transfer.js";
import { Workers } from "./workers.js";

const NO_WEBGL2 =
  "The game needs WebGL 2, which this browser lacks or has switched off.\n" +
  "Turn on its hardware acceleration, or try a recent Chrome, Edge, Firefox or Safari.";
/** A hidden page gets no animation frames, and is run this often, in milliseconds. */
const HIDDEN_PACE = 1000;

const [canvas, cover] = ["game", "cover"].map((id) => document.getElementById(id));
const chooser = document.getElementById("chooser");

/** The game, for as long as it runs. */
let shell;
let keyboard;
let events = [];
let timer;
let animation;

function send(event) {
  events.push(event);
  wake();
}

function sendNow(event) {
  events.push(event);
  runFrame();
}

function wake() {
  if (!document.hidden) animation ??= requestAnimationFrame(runFrame);
}

function runFrame() {
  clearTimeout(timer);
  cancelAnimationFrame(animation);
  animation = undefined;
  if (!shell) return;
  const { width, height } = canvas.getBoundingClientRect();
  const input = {
    size: [width, height],
    scale: devicePixelRatio,
    time: performance.now() / 1000,
    is_seen: !document.hidden,
    is_focused: document.hasFocus(),
    is_full_screen: Boolean(document.fullscreenElement),
    events,
  };
  events = [];
  try {
    const delay = shell.frame(JSON.stringify(input));
    if (document.hidden) timer = setTimeout(runFrame, HIDDEN_PACE);
    else if (delay < 8) wake();
    else timer = setTimeout(wake, delay - 8);
  } catch (error) {
    stopForFault(error.message);
  }
}

/** Covers the game with a message. The first one stands. */
function stop(message, mayReload = true) {
  shell = undefined;
  if (cover.querySelector("progress").hidden) return;
  cover.hidden = false;
  cover.querySelector("progress").hidden = true;
  cover.querySelector("p").textContent = message;
  cover.querySelector("button").hidden = !mayReload;
  cover.querySelector("button").focus();
}

function stopForFault(cause) {
  stop(`The game has stopped. Reload to go on from the last turn that was saved.\n\n${cause}`);
}

/** Gives the name of what draws the page, or nothing if it has no WebGL 2. */
function findGraphics() {
  const graphics = document.createElement("canvas").getContext("webgl2");
  if (!graphics) return undefined;
  const details = graphics.getExtension("WEBGL_debug_renderer_info");
  const name = graphics.getParameter(details?.UNMASKED_RENDERER_WEBGL ?? graphics.RENDERER);
  graphics.getExtension("WEBGL_lose_context")?.loseContext();
  return String(name);
}

function listen(store) {
  keyboard = new Keyboard(document.getElementById("typing"), canvas, send, sendNow);
  listenToPointers(canvas, send, sendNow);
  listenForFiles(chooser, store, send);
  new ResizeObserver(wake).observe(canvas);
  addEventListener("focus", () => send({ focused: true }));
  addEventListener("blur", () => send({ focused: false }));
  document.addEventListener("visibilitychange", runFrame);
  canvas.addEventListener("webglcontextlost", () => {
    shell?.leave();
    stop("The browser has taken the graphics from this page. Reload to go on where you were.");
  });
  addEventListener("beforeunload", (event) => {
    if (store.hasUnstored() && store.trouble()) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    shell?.leave();
    store.storeAtOnce();
  });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

async function begin() {
  const graphics = findGraphics();
  if (graphics === undefined) {
    stop(NO_WEBGL2, false);
    return;
  }
  const fetching = fetchLarge([`${GAME}/game.wasm.packed`], cover.querySelector("progress"));
  const [[bytes], store] = await Promise.all([fetching, Store.open(wake)]);
  clearOldUploads(store);
  const program = await WebAssembly.compile(decompress(bytes));
  const atlas = new Atlas(document.getElementById("atlas"), wake);
  const bookmarks = new Bookmarks(send);
  globalThis.host = {
    store,
    atlas,
    workers: new Workers(program, store, atlas, wake),
    speaker: new Speaker(),
    page: {
      isApple: () => IS_APPLE,
      canFillScreen: () => Boolean(document.fullscreenEnabled),
      fillScreen(fills) {
        const asking = fills ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
        asking?.catch(() => {});
      },
      chooseFiles() {
        chooser.click();
        return true;
      },
      setCursor: (name) => (canvas.style.cursor = name),
      typeAt: (place) => keyboard.typeAt(place),
      copy: (text) => keyboard.copy(text),
      paste: () => keyboard.paste(),
      setBookmark: (bookmark, dropsLink) => bookmarks.set(bookmark, dropsLink),
      fail: stopForFault,
    },
  };
  await start({ module_or_path: program });
  listen(store);
  const terms = {
    address: location.origin + location.pathname,
    arrival: bookmarks.arrival(),
    has_graphics_card: !/swiftshader|llvmpipe|software|basic render/i.test(graphics),
    is_touched: matchMedia("(pointer: coarse)").matches,
    is_probed: new URLSearchParams(location.search).has("probe"),
  };
  shell = await PageShell.open(canvas, JSON.stringify(terms));
  window.deadReckoning = { record: () => shell?.record() ?? null };
  if (terms.is_probed) window.deadReckoning.probe = () => JSON.parse(shell?.probe() ?? "null");
  cover.hidden = true;
  canvas.focus();
  runFrame();
  // The game is whole without this, as it must be where there is no network.
  keepForOffline().catch(() => {});
}

cover.querySelector("button").addEventListener("click", () => location.reload());
begin().catch((error) => stop(`The game could not be loaded: ${error.message ?? error}`));
