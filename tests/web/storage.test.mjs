// Nothing is lost: saves, two tabs, a store that fails, and files on their way in and out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Visit, fixture } from "./visit.mjs";

test("what the first page stored still opens", async (t) => {
  const visit = await Visit.during(t);
  await visit.seed({
    "/settings.json": fixture("settings-1.json"),
    "/progress.json": fixture("progress-2.json"),
    "/voyages/1/voyage.json": fixture("released-2-in-battle/voyage.json"),
    "/voyages/1/voyage.battle-1.json": fixture("released-2-in-battle/voyage.battle-1.json"),
  });
  const player = await visit.openTab();
  await player.press("Continue");
  await player.see("Play the turn");
  const { turns } = JSON.parse(fixture("released-2-in-battle/voyage.battle-1.json"));
  await player.playTurn();
  await player.page.reload();
  await player.see("Play the turn");
  const hashes = (await player.record()).turns.map(({ hash }) => hash);
  assert.deepEqual(hashes.slice(0, -1), turns.map(({ hash }) => hash));
});

test("a match that the first page stored goes on with its open orders", async (t) => {
  const visit = await Visit.during(t);
  const stored = fixture("simulation-3/open-orders.json");
  await visit.seed({ "/saves/battle-1.json": stored });
  const player = await visit.openTab();
  await player.press("Continue");
  await player.see("Play the turn");
  await player.playTurn();
  assert.deepEqual((await player.record()).turns.slice(0, -1), JSON.parse(stored).turns);
});

test("a turn is not shown until it is stored", async (t) => {
  const player = await (await Visit.during(t)).openTab("#map=narrows");
  await player.see("Play the turn");
  // A transaction that keeps asking keeps all others waiting.
  await player.page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("dead-reckoning").onsuccess = ({ target }) => {
      const files = target.result.transaction("files", "readwrite").objectStore("files");
      const ask = () => window.isReleased || (files.count().onsuccess = ask);
      resolve(Boolean(ask()));
    };
  }));
  await player.press("Play the turn");
  await player.until("the turn", async () => (await player.record()).turns.length === 1);
  // It would have been shown, and the next one offered, within these seconds.
  await player.page.waitForTimeout(6000);
  assert.equal(await player.find("Play the turn"), undefined);
  await player.page.evaluate(() => (window.isReleased = true));
  await player.see("Play the turn");
  assert.equal((await player.saves())[0].turns.length, 1);
});

for (const [how, areDeaf] of [["that hear each other", false], ["of which one has slept", true]]) {
  test(`two tabs ${how} keep both of their turns`, async (t) => {
    const visit = await Visit.during(t);
    if (areDeaf) await visit.context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
    const first = await visit.openTab("#map=narrows");
    await first.playTurn();
    const second = await visit.openTab();
    await second.press("Continue");
    await second.see("Play the turn");
    await second.page.keyboard.press("q");
    await second.playTurn();
    await first.page.bringToFront();
    await first.press("Play the turn");
    await first.until("its turn", async () => (await first.record()).turns.length === 2);

    const lastHash = ({ turns }) => turns.at(-1).hash;
    const wanted = [lastHash(await first.record()), lastHash(await second.record())];
    assert.notEqual(wanted[0], wanted[1]);
    await first.until("both saves", async () => {
      const stored = (await first.saves()).map(lastHash);
      return wanted.every((hash) => stored.includes(hash));
    });
  });
}

/** Makes the browser refuse to store the paths that match a pattern. */
function fillStore(player, pattern) {
  return player.page.evaluate((pattern) => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => void (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = function (file, path) {
      if (pattern.test(path)) throw new DOMException("", "QuotaExceededError");
      return put.call(this, file, path);
    };
  }, pattern);
}

test("a draft is not given up for a map that could not be stored", async (t) => {
  const player = await (await Visit.during(t)).openTab();
  const has = async (folder) => Object.keys(await player.stored()).some((path) => path.startsWith(folder));
  await player.press("Chart room and editor");
  await player.press("Draw a new map");
  await player.press("Your ship");
  await player.pressAt([600, 300]);
  await player.until("a draft", () => has("/drafts/"));
  await fillStore(player, /^\/maps/);
  await player.press("Save");
  await player.frames(10);
  await player.page.keyboard.press("Enter");
  await player.see(/storage is full/);
  assert.deepEqual([await has("/drafts/"), await has("/maps/")], [true, false]);
  await player.page.evaluate(() => window.makeRoom());
  await player.until("the map in its place", async () => (await has("/maps/")) && !(await has("/drafts/")));
});

test("a duel's code is not offered until its orders are stored, even after Continue", async (t) => {
  const player = await (await Visit.during(t)).openTab();
  for (const label of ["Two players", "Choose a map and invite", "Invite", "Plan the turn"]) {
    await player.press(label);
  }
  await fillStore(player, /^\/saves/);
  for (const label of ["Play the turn", "Carry on", "Back to the chart", "Menu", "Leave", "Continue"]) {
    await player.press(label);
  }
  await player.see(/^Nothing can be sent/);
  await player.page.evaluate(() => window.makeRoom());
  await player.see("Copy the message as a link");
});

test("a voyage that is dropped with its battle joins the player's own, and goes on", async (t) => {
  const player = await (await Visit.during(t)).openTab();
  const battle = fixture("released-2-in-battle/voyage.battle-1.json");
  await player.see("Replays");
  // A browser numbers a download whose name is taken.
  await player.drop({ "voyage.battle-1 (1).json": battle, "voyage (2).json": fixture("released-2-in-battle/voyage.json") });
  await player.see("Play the turn");
  assert.equal((await player.record()).turns.length, JSON.parse(battle).turns.length);
  assert.equal(Object.keys(await player.stored()).filter((path) => path.startsWith("/voyages/")).length, 2);
});

test("a full store says so, and the match is stored once there is room", async (t) => {
  const visit = await Visit.during(t);
  const player = await visit.openTab("#map=narrows");
  await player.see("Play the turn");
  await fillStore(player, /./);
  await player.press("Play the turn");
  await player.see(/storage is full/);
  assert.deepEqual(await player.saves(), []);
  await player.page.evaluate(() => window.makeRoom());
  await player.until("the save", async () => (await player.saves())[0]?.turns.length === 1);
});

test("a forbidden store says so, and the game can be played all the same", async (t) => {
  const visit = await Visit.during(t);
  await visit.context.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["indexedDB", "caches"]) Object.defineProperty(window, name, { get });
  });
  const player = await visit.openTab("#map=narrows");
  await player.see(/does not let the page store anything/);
  await player.press("Carry on");
  await player.playTurn();
});

test("a Tiled map comes in with its tileset and picture, is kept, and its match goes out", async (t) => {
  const row = "1,1,1,1,1,1,1,1,1,1,1,1";
  const data = [row, row, row, row.replace("1,1,1,1", "2,2,2,2"), row, row, row, row].join(",");
  const map = `<map orientation="orthogonal" width="12" height="8" tilewidth="64" tileheight="64">
    <tileset firstgid="1" source="../sets/Shore.tsx"/>
    <layer name="Ground" width="12" height="8"><data encoding="csv">${data}</data></layer></map>`;
  const tileset = `<tileset name="Shore" tilewidth="64" tileheight="64" tilecount="2" columns="2">
    <image source="art/shore.png" width="128" height="64"/></tileset>`;
  const visit = await Visit.during(t);
  const player = await visit.openTab();
  // Only the picture says that the first tile is water, and the second land.
  const picture = await player.page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 128, height: 64 });
    const pen = canvas.getContext("2d");
    ["#2060c0", "#50a040"].forEach((colour, tile) => {
      pen.fillStyle = colour;
      pen.fillRect(64 * tile, 0, 64, 64);
    });
    return canvas.toDataURL().split(",")[1];
  });
  await player.press("Skirmish");
  const files = { "shore.png": Buffer.from(picture, "base64"), "isle.tmx": map, "shore.tsx": tileset };
  await player.chooseWith("Open a file", files);
  await player.see(/isle/i);
  await player.press("Set sail");
  await player.playTurn();
  assert.ok(!visit.host.hasServed("atlas-"));
  const { map: played, turns } = await player.record();
  assert.equal(played.islands.length, 1);
  assert.ok(Object.keys(await player.stored()).includes("/maps/isle.json"));

  const later = await visit.openTab();
  await later.press("Replays");
  const download = readFileSync(await later.downloadWith("Download"));
  const report = visit.desktop("replay", visit.write("out.json", download), "--verify", "--json");
  assert.equal(JSON.parse(report).turns[0].hash, turns[0].hash);
});

test("a record that is dropped on the title can be watched", async (t) => {
  const player = await (await Visit.during(t)).openTab();
  await player.see("Replays");
  await player.drop({ "friend.json": fixture("released-2-prize.json") });
  await player.press("Watch");
  const { turns } = await player.until("a replay", () => player.record());
  assert.equal(turns.length, JSON.parse(fixture("released-2-prize.json")).turns.length);
});
