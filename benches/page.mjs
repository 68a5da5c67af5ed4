// What the page costs a player, in headless Chromium. `scripts/web-test bench` runs it.

import { Player } from "../tests/web/player.mjs";
import { LAPTOP, TABLET, Visit } from "../tests/web/visit.mjs";

const RUNS = 3;
const DRAG_STEPS = 20;
/** A home connection: 20 Mbit/s, and 40 ms there and back. */
const BROADBAND = { offline: false, latency: 40, downloadThroughput: 2.5e6, uploadThroughput: 1e6 };

const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];
const report = (name, value) => console.log(name.padEnd(34), Math.round(value));

/** In the page, this times each frame, and each move of the pointer until its forecast is whole. */
function watchFrames() {
  window.watched = { longestFrame: 0, forecasts: [] };
  const noteFrame = (length) => (window.watched.longestFrame = Math.max(window.watched.longestFrame, length));
  let movedAt;
  addEventListener("pointermove", (event) => (movedAt ??= event.timeStamp), true);
  const timed = (work) => (...terms) => {
    const began = performance.now();
    work(...terms);
    const ended = performance.now();
    noteFrame(ended - began);
    if (movedAt && work.name === "runFrame" && !window.deadReckoning.probe().is_forecasting) {
      window.watched.forecasts.push(ended - movedAt);
      movedAt = undefined;
    }
  };
  // A finger that is lifted runs a frame at once, between these two.
  let liftedAt;
  addEventListener("pointerup", () => (liftedAt = performance.now()), true);
  addEventListener("pointerup", () => noteFrame(performance.now() - liftedAt));
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (work) => request(timed(work));
}

async function firstTurn(network) {
  const visit = await Visit.begin(LAPTOP);
  const player = new Player(await visit.context.newPage(), false);
  const devTools = await visit.context.newCDPSession(player.page);
  await devTools.send("Network.enable");
  if (network) await devTools.send("Network.emulateNetworkConditions", network);
  await player.page.goto(visit.addressOf("#map=narrows"));
  await player.see("Play the turn");
  const milliseconds = await player.page.evaluate(() => performance.now());
  const sizes = new Map(visit.host.served.map(({ name, size }) => [name, size]));
  await visit.end();
  return { milliseconds, bytes: [...sizes.values()].reduce((sum, size) => sum + size) };
}

/** Drags the first ship's mark about, after some turns have brought the fleets together. */
async function drag(link, turns) {
  const visit = await Visit.begin(TABLET);
  await visit.context.addInitScript(watchFrames);
  const player = await visit.openTab(link);
  await player.see(/^(Play the turn|Set sail)$/);
  await player.frames(10);
  if (await player.find("Set sail")) await player.press("Set sail");
  for (let turn = 0; turn < turns; turn += 1) await player.playTurn();
  const [x, y] = await player.onPage((await player.record()).turns.at(-1).snapshot.ships[0].motion.position);
  await player.touch([[x, y]], [[x + 40, y]]);
  await player.frames(10);
  await player.page.evaluate(() => (window.watched.forecasts = []));
  for (let step = 1; step <= DRAG_STEPS; step += 1) {
    await player.touch([[x + 40 + 4 * step, y + 3 * step]]);
    await player.until("a forecast", () => player.page.evaluate((step) => window.watched.forecasts.length >= step, step));
    await player.frames(4);
  }
  const watched = await player.page.evaluate(() => window.watched);
  await visit.end();
  return watched;
}

for (const [name, network] of Object.entries({ loopback: undefined, broadband: BROADBAND })) {
  const runs = [];
  while (runs.length < RUNS) runs.push(await firstTurn(network));
  report(`first turn, ${name} (ms)`, median(runs.map((run) => run.milliseconds)));
  if (!network) report("fetched before it (bytes)", runs[0].bytes);
}
for (const map of ["narrows", "line-of-battle"]) {
  const { forecasts, longestFrame } = await drag(`#map=${map}`, 3);
  report(`drag to forecast, ${map} (ms)`, median(forecasts));
  report(`longest frame, ${map} (ms)`, longestFrame);
}
