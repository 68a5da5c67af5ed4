// The page with fingers alone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, TABLET, Visit } from "./visit.mjs";

const moved = ([x, y], east, south = 0) => [x + east, y + south];

for (const [name, device] of Object.entries({ tablet: TABLET, phone: PHONE })) {
  test(`on a ${name}, a drag from a ship steers her, and no other gesture gives an order`, async (t) => {
    const visit = await Visit.during(t, device);
    const player = await visit.openTab("#map=narrows");
    const { size } = await player.see("Play the turn");
    assert.ok(Math.min(...size) >= 44);

    const ship = (await player.record()).map.ships[1];
    const mark = moved(ship.position, 100);
    const [from, to] = [await player.onPage(ship.position), await player.onPage(mark)];
    await player.stroke([from, moved(from, 15), moved(from, 40), to]);

    const { width, height } = device.viewport;
    const water = [width * 0.62, height * 0.3];
    const before = await player.chart();
    await player.touch([water], [moved(water, -20)]);
    await player.frames(2);
    await player.touch([moved(water, -80)]);
    await player.frames(2);
    await player.touch([]);
    const panned = await player.chart();
    assert.ok(panned.origin[0] < before.origin[0] - 20 && panned.zoom === before.zoom);

    const spread = (apart) => [moved(water, -apart), moved(water, apart)];
    await player.touch(spread(40), spread(50), spread(60), []);
    assert.ok(Math.abs((await player.chart()).zoom / panned.zoom - 1.5) < 0.01);

    await player.playTurn();
    const ours = (await player.record()).map.ships.filter(({ team }) => team === ship.team);
    const { orders } = (await player.record()).turns[0];
    assert.deepEqual(ours.filter(({ id }) => orders[id]), [ship]);
    const [east, south] = orders[ship.id].sail_to;
    assert.ok(Math.hypot(east - mark[0], south - mark[1]) < 3);
    await visit.verify(player);
  });
}

test("a finger that rests on a control shows its help, and presses nothing", async (t) => {
  const player = await (await Visit.during(t, TABLET)).openTab("#map=narrows");
  const { at } = await player.settled("Play", () => player.find("Play the turn"));
  await player.touch([at]);
  await player.see(/orders play out/);
  await player.touch([]);
  await player.frames(10);
  assert.equal((await player.record()).turns.length, 0);
  assert.ok(await player.find("Play the turn"));
});

test("a tablet's keyboard types, corrects itself and finds a town", async (t) => {
  const player = await (await Visit.during(t, TABLET)).openTab();
  await player.press("Chart room and editor");
  await player.press("Type a town's name");
  await player.until("a keyboard", () => player.page.evaluate(() => document.activeElement.id === "typing"));
  // Such a keyboard sends no keys. It offers a word, and then replaces it.
  const offer = { text: "Cadz", selectionStart: 4, selectionEnd: 4 };
  await player.devTools.send("Input.imeSetComposition", offer);
  await player.devTools.send("Input.insertText", { text: "Cádiz" });
  await player.press("Cádiz, Spain");
  await player.see(/^Your \d+ ships against/);
  await player.press("Set sail");
  await player.see("Play the turn");
  assert.match((await player.record()).map.name, /Cádiz/);
});
