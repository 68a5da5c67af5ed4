// One browser's visit to the page, with a desktop game beside it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Host } from "./host.mjs";
import { Player } from "./player.mjs";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true };
export const PHONE = { viewport: { width: 844, height: 390 }, hasTouch: true, isMobile: true };

const FLAGS = [
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

export function fixture(name) {
  return readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
}

export class Visit {
  /** Nothing may be asked of another host, and the page may throw nothing. */
  #faults = [];

  static async begin(device, flags = []) {
    const visit = new Visit();
    visit.device = device;
    visit.host = await Host.open();
    visit.folder = mkdtempSync(join(tmpdir(), "dead-reckoning-"));
    const executablePath = process.env.CHROMIUM;
    visit.browser = await chromium.launch({ executablePath, args: [...FLAGS, ...flags] });
    const permissions = ["clipboard-read", "clipboard-write"];
    visit.context = await visit.browser.newContext({ ...device, permissions });
    visit.context.setDefaultTimeout(120_000);
    visit.context.on("weberror", (thrown) => visit.#faults.push(thrown.error().stack));
    visit.context.on("request", (request) => {
      const address = request.url().replace(/^blob:/, "");
      if (!address.startsWith(new URL(visit.host.address).origin)) visit.#faults.push(address);
    });
    return visit;
  }

  /** Begins a visit that ends with a test. */
  static async during(test, device = LAPTOP, flags = []) {
    const visit = await Visit.begin(device, flags);
    test.after(() => visit.end());
    return visit;
  }

  async end() {
    await this.browser.close();
    this.host.close();
    rmSync(this.folder, { recursive: true });
    assert.deepEqual(this.#faults, []);
  }

  /** Of a link, only what follows the `#` counts. */
  addressOf(link) {
    return `${this.host.address}?probe${link.replace(/^[^#]*/, "")}`;
  }

  async openTab(link = "") {
    const page = await this.context.newPage();
    await page.goto(this.addressOf(link));
    return new Player(page, Boolean(this.device.hasTouch));
  }

  /** Puts files into the browser's database, as an earlier version of the page left them. */
  async seed(files) {
    const page = await this.context.newPage();
    await page.goto(`${this.host.address}offline.js`);
    await new Player(page).stored(files);
    await page.close();
  }

  /** Runs a command of the desktop game in the visit's folder, and gives what it prints. */
  desktop(...command) {
    const home = { HOME: this.folder, XDG_DATA_HOME: this.folder, XDG_CONFIG_HOME: this.folder };
    const options = { cwd: this.folder, env: home, encoding: "utf8", maxBuffer: 1e9, stdio: "pipe" };
    return execFileSync(process.env.DESKTOP_GAME, command, options).trim();
  }

  write(name, text) {
    writeFileSync(join(this.folder, name), text);
    return name;
  }

  read(name) {
    return JSON.parse(readFileSync(join(this.folder, name), "utf8"));
  }

  /** Has the desktop play each turn of a tab's match again, and gives its report. */
  async verify(player) {
    const record = await player.page.evaluate(() => window.deadReckoning.record());
    const file = this.write("page.json", record);
    return JSON.parse(this.desktop("replay", file, "--verify", "--json", "--no-paths"));
  }
}
