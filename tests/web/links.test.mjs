// Links, between pages and with the desktop game.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Visit, fixture } from "./visit.mjs";

const frozenLink = (kind) => fixture("links-1.txt").split("\n").find((link) => link.startsWith(`#${kind}=`));

test("a page and the desktop fight a duel by links, each opened in a new tab", async (t) => {
  const visit = await Visit.during(t);
  let player = await visit.openTab();
  await player.press("Two players");
  await player.press("Choose a map and invite");
  await player.press("Invite");
  const invitation = await player.copyWith("Copy the invitation as a link");
  assert.ok(invitation.startsWith(`${visit.host.address}#duel=`));
  visit.desktop("duel", "join", invitation, "--record", "guest.json");
  await player.press("Plan the turn");

  for (const turn of [1, 2]) {
    await player.press("Play the turn");
    const link = await player.copyWith("Copy the message as a link");
    visit.desktop("duel", "receive", link, "--record", "guest.json");
    const answer = visit.desktop("duel", "send", "--record", "guest.json");
    // The first answer is pasted into another tab, as a chat would open it. The old one stays open.
    if (turn === 1) {
      player = await visit.openTab();
      await player.see("Paste a link");
    }
    await player.page.evaluate((text) => navigator.clipboard.writeText(text), answer);
    await player.press(turn === 1 ? "Paste a link" : "Paste the other player’s link");
    await player.until("the turn", async () => (await player.record())?.turns.length === turn);
    await player.see(/^(Play the turn|Plan the turn)$/);
    if (await player.find("Plan the turn")) await player.press("Plan the turn");
  }
  const [inPage, onDesktop] = [await player.record(), visit.read("guest.json")];
  assert.equal(inPage.turns[0].hash, onDesktop.turns[0].hash);
  assert.equal((await visit.verify(player)).turns.length, 2);
  assert.equal((await player.saves()).length, 1);
});

test("a guest with nothing joins by the link, and a code's link finds her duel", async (t) => {
  const [inviting, joining] = [await Visit.during(t), await Visit.during(t)];
  const inviter = await inviting.openTab();
  await inviter.press("Two players");
  await inviter.press("Choose a map and invite");
  await inviter.press("Invite");
  const guest = await joining.openTab(await inviter.copyWith("Copy the invitation as a link"));
  await guest.see(/You have joined a duel/);
  await guest.until("her save", async () => (await guest.saves()).length === 1);
  await guest.page.close();

  await inviter.press("Plan the turn");
  await inviter.press("Play the turn");
  const again = await joining.openTab(await inviter.copyWith("Copy the message as a link"));
  await again.press("Plan the turn");
  await again.press("Play the turn");
  await again.until("her turn", () => again.find("Copy the message as a link"));
  await inviter.page.goto(inviting.addressOf(await again.copyWith("Copy the message as a link")));
  await inviter.until("the turn", async () => (await inviter.record()).turns.length === 1);
});

test("a duel's old tab follows the one that a link has opened", async (t) => {
  const [inviting, joining] = [await Visit.during(t), await Visit.during(t)];
  const inviter = await inviting.openTab();
  for (const label of ["Two players", "Choose a map and invite", "Invite"]) await inviter.press(label);
  const old = await joining.openTab(await inviter.copyWith("Copy the invitation as a link"));
  await old.until("her save", async () => (await old.saves()).length === 1);

  await inviter.press("Plan the turn");
  await inviter.press("Play the turn");
  const fresh = await joining.openTab(await inviter.copyWith("Copy the message as a link"));
  await fresh.press("Plan the turn");
  await fresh.press("Play the turn");
  const answer = await fresh.copyWith("Copy the message as a link");
  await old.page.bringToFront();
  assert.equal(await old.copyWith("Copy the message as a link"), answer);
  assert.equal((await old.saves()).length, 1);
});

test("a place's link fetches the atlas, and gives the desktop's harbour", async (t) => {
  const visit = await Visit.during(t);
  const player = await visit.openTab("#place=Portsmouth");
  await player.see("Play the turn");
  assert.ok(visit.host.hasServed("shores"));
  visit.desktop("atlas", "harbour.json", "--place", "Portsmouth");
  assert.deepEqual((await player.record()).map.islands, visit.read("harbour.json").islands);
});

test("a voyage's link leads to its first battle, and the desktop opens its download", async (t) => {
  const visit = await Visit.during(t);
  const player = await visit.openTab(frozenLink("voyage"));
  await player.press("Set out");
  await player.press("Set sail");
  await player.playTurn();
  const played = await player.record();
  await player.page.reload();
  await player.see("Play the turn");
  assert.deepEqual((await player.record()).turns, played.turns);

  const later = await visit.openTab();
  await later.press("Voyage");
  await later.press("Logbook");
  const names = [];
  later.page.on("download", async (download) => {
    await download.saveAs(join(visit.folder, download.suggestedFilename()));
    names.push(download.suggestedFilename());
  });
  await later.press("Download");
  await later.until("the voyage and its battle", () => names.length === 2);
  visit.desktop("check", ...names);
});

test("a damaged link says so, and a link's text stays text", async (t) => {
  const visit = await Visit.during(t);
  const player = await visit.openTab(frozenLink("chart").slice(0, -20));
  await player.see(/cut short/);
  await player.press("Carry on");
  await player.page.goto(visit.addressOf("#map=..%2F%3Cimg%20src%3Dx%3E"));
  await player.see(/\.\.\/<img src=x>/);
  assert.equal(await player.page.locator("img").count(), 0);
  assert.deepEqual(await player.saves(), []);
});
