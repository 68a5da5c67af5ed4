// A battle in the page, with a mouse and a keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Visit } from "./visit.mjs";

const MOST_FIRST_BYTES = 6_000_000;

test("a link opens its map, a click steers, and a reload goes on with the same match", async (t) => {
  const visit = await Visit.during(t);
  const player = await visit.openTab("#map=narrows");
  await player.see("Play the turn");
  const fetched = visit.host.served.reduce((sum, { size }) => sum + size, 0);
  assert.ok(fetched < MOST_FIRST_BYTES, `${fetched} bytes came before the first turn`);

  const [ship] = (await player.record()).map.ships;
  const mark = [ship.position[0] + 110, ship.position[1]];
  await player.pressAt(await player.onPage(mark));
  await player.playTurn();
  const played = await player.record();
  const [east, south] = played.turns[0].orders[ship.id].sail_to;
  assert.ok(Math.hypot(east - mark[0], south - mark[1]) < 2);

  await player.page.reload();
  await player.see("Play the turn");
  assert.deepEqual(await player.record(), played);
  await player.page.keyboard.press("p");
  await player.until("a second turn", async () => (await player.record()).turns.length === 2);
  assert.equal((await player.saves()).length, 1);
  assert.equal((await visit.verify(player)).turns.length, 2);
  assert.ok(!visit.host.hasServed("atlas-"));
});

test("the desktop plays the page's rams, grapples and officers to the same bits", async (t) => {
  const text = readFileSync(new URL("../../resources/officers.json", import.meta.url), "utf8");
  const officers = JSON.parse(text.replace(/^\s*\/\/.*$/gm, ""));
  const withOfficer = (name) => ({ from: "brig", effects: officers[name].effects });
  const ship = (id, team, kind, position, heading_deg, orders) =>
    ({ id, team, class: kind, position, heading_deg, under_way: true, orders });
  const map = {
    name: "Close quarters",
    size: [600, 500],
    classes: { harpooner: withOfficer("Harpooner"), firemaster: withOfficer("Firemaster") },
    mission: { id: "close-quarters", opponent: "steady", par: 9 },
    ships: [
      ship("tern", "red", "frigate", [200, 150], 90),
      ship("kite", "red", "firemaster", [200, 330], 90),
      ship("ram", "blue", "brig", [280, 152], 270, [{ steer: 270 }]),
      ship("angler", "blue", "harpooner", [200, 380], 90, [{ grapple: "kite" }]),
    ],
  };
  const visit = await Visit.during(t);
  const record = visit.write("map.json", JSON.stringify(map));
  visit.desktop("run", record, "--open", "blue", "--ai", "blue=steady", "--turns", "0", "--record", "start.json");
  await visit.seed({ "/saves/battle-1.json": JSON.stringify(visit.read("start.json")) });
  const player = await visit.openTab();
  await player.press("Continue");
  for (let turn = 0; turn < 3; turn += 1) await player.playTurn();

  const events = (await visit.verify(player)).turns.flatMap((turn) => turn.events);
  const ram = events.find(({ kind, between }) => kind === "collision" && between.includes("ram"));
  assert.ok(ram.speed > 5);
  for (const kind of ["grapple", "boarding", "ignited"]) {
    assert.ok(events.some((event) => event.kind === kind), `there is no ${kind}`);
  }
});

test("a captain in a worker fixes the orders that she fixes on the desktop", async (t) => {
  const visit = await Visit.during(t);
  // A job that a worker fails at is done by the page, and would pass unnoticed.
  await visit.context.addInitScript(() => {
    window.outputs = 0;
    window.Worker = class extends Worker {
      constructor(...terms) {
        super(...terms);
        this.addEventListener("message", ({ data }) => (window.outputs += Boolean(data.output)));
        this.addEventListener("error", ({ message }) => reportError(new Error(message)));
      }
    };
  });
  const player = await visit.openTab("#map=hebrides");
  await player.see("Play the turn");
  const before = await player.page.evaluate(() => window.outputs);
  await player.playTurn();
  assert.ok((await player.page.evaluate(() => window.outputs)) > before);

  const inPage = await player.record();
  const captain = ["--ai", "blue=normal", "--open", "blue", "--seed", String(inPage.crew.seed)];
  visit.desktop("run", "hebrides", ...captain, "--record", "desktop.json");
  assert.deepEqual(inPage.turns, visit.read("desktop.json").turns);
});

test("the page is silent until the first click, and then plays the sea and the clicks", async (t) => {
  const visit = await Visit.during(t);
  await visit.context.addInitScript(() => {
    window.heard = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (...terms) {
      const isAudible = this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.05);
      if (isAudible && this.context.state === "running") window.heard.push(this.loop ? "loop" : "cue");
      start.apply(this, terms);
    };
  });
  const player = await visit.openTab();
  const hears = (sound) => player.page.evaluate((sound) => window.heard.includes(sound), sound);
  await player.see("Settings");
  assert.deepEqual(await player.page.evaluate(() => window.heard), []);
  await player.press("Settings");
  await player.until("the sea", () => hears("loop"));
  await player.press("Back");
  await player.until("a click", () => hears("cue"));
});

test("what a page cannot do is not offered", async (t) => {
  const player = await (await Visit.during(t)).openTab();
  await player.see("Settings");
  assert.equal(await player.find("Quit"), undefined);
  await player.press("Two players");
  await player.see("Hot seat");
  assert.equal(await player.find(/By network|By sound/), undefined);
});

test("a notch of the wheel scrolls a list as far as it does on the desktop", async (t) => {
  const player = await (await Visit.during(t)).openTab();
  await player.press("Lessons, missions, puzzles");
  const { at: [x, top] } = await player.see(/Beating Up/);
  await player.page.mouse.move(x, top);
  await player.page.mouse.wheel(0, 120);
  await player.until("a scroll", async () => (await player.find(/Beating Up/)).at[1] < top - 30);
});
