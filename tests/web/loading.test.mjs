// Getting the page: with no network, in a new version, and in a browser that cannot draw it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LAPTOP, Visit } from "./visit.mjs";

/** The folders of the files that the browser keeps, once index.html is among them. */
function keptFolders(player, version) {
  const list = async (version) => {
    const cache = await caches.open((await caches.keys())[0]);
    const index = await (await cache.match("."))?.text();
    if (!navigator.serviceWorker.controller || !index?.includes(version)) return undefined;
    return [...new Set((await cache.keys()).map(({ url }) => url.split("/").at(-2)))];
  };
  return player.until("a kept page", () => player.page.evaluate(list, version));
}

test("after one visit the game is played offline, and the atlas waits for the network", async (t) => {
  const visit = await Visit.during(t);
  const first = await visit.openTab();
  await first.see("Skirmish");
  await keptFolders(first, "game-");
  await first.page.close();
  visit.host.isDown = true;

  const player = await visit.openTab("#map=narrows");
  await player.playTurn();
  await player.page.goto(visit.addressOf("#place=Oban"));
  await player.page.getByText("The atlas must be fetched once").waitFor();
  visit.host.isDown = false;
  await player.until("Oban", async () => (await player.record())?.map.name.includes("Oban"));

  visit.host.isDown = true;
  const later = await visit.openTab("#place=Brest");
  await later.see("Play the turn");
});

test("a new version takes the old one's place, and goes on with its match", async (t) => {
  const visit = await Visit.during(t);
  const player = await visit.openTab("#map=narrows");
  await player.playTurn();
  const old = (await keptFolders(player, "game-")).find((name) => name.startsWith("game-"));
  const { read } = visit.host;
  visit.host.read = async (name) => {
    if (name.startsWith(old)) throw new Error("it has gone");
    const bytes = await read(name.replace("game-next", old));
    const isNaming = name === "index.html" || name.endsWith("contents.js");
    return isNaming ? Buffer.from(String(bytes).replaceAll(old, "game-next")) : bytes;
  };
  await player.page.reload();
  await player.see("Play the turn");
  assert.equal((await player.record()).turns.length, 1);
  await player.until("the old one to go", async () => !(await keptFolders(player, "game-next")).includes(old));
});

test("a page that is opened from the disk says that it needs a server", async (t) => {
  const visit = await Visit.during(t);
  const page = await visit.browser.newPage();
  await page.goto(`file://${process.env.PAGE_FOLDER}/index.html`);
  await page.getByText("must be put on a web server").waitFor();
});

test("a browser without WebGL 2 is told so, and is not sent the game", async (t) => {
  const visit = await Visit.during(t, LAPTOP, ["--disable-webgl2"]);
  const player = await visit.openTab();
  await player.page.getByText("The game needs WebGL 2").waitFor();
  assert.ok(!visit.host.hasServed("wasm"));
});
