// Someone at a tab of the game, who finds controls by their labels.

import { setTimeout as pause } from "node:timers/promises";

/** No test asks for speed. A step fails only if it has not happened after so many milliseconds. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

export class Player {
  /** With `hasFingers`, she taps where she would click. */
  constructor(page, hasFingers) {
    this.page = page;
    this.hasFingers = hasFingers;
  }

  /** Asks until there is an answer, and gives it. */
  async until(what, ask) {
    for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await pause(50)) {
      const answer = await ask();
      if (answer) return answer;
      const words = await this.coverWords();
      if (words) throw new Error(`while waiting for ${what}, the page said: ${words}`);
    }
    const labels = (await this.probe())?.controls.map(({ label }) => label);
    throw new Error(`${what} never came; the screen has ${JSON.stringify(labels)}`);
  }

  /** What is written over the game when it cannot run. */
  coverWords() {
    return this.page.textContent("#cover p");
  }

  probe() {
    return this.page.evaluate(() => window.deadReckoning?.probe());
  }

  /** The control or the text with this label, which may be a pattern, in the page's points. */
  async find(label) {
    const probe = await this.probe();
    const fits = (control) => label.test?.(control.label) ?? control.label === label;
    const control = probe?.controls.find(fits);
    const scaled = (pair) => pair.map((length) => length * probe.zoom);
    return control && { label: control.label, at: scaled(control.at), size: scaled(control.size) };
  }

  see(label) {
    return this.until(label, () => this.find(label));
  }

  /** Gives what `look` sees, once that is the same a few frames later. */
  async settled(what, look) {
    return this.until(what, async () => {
      const before = await look();
      await this.frames(4);
      return JSON.stringify(before) === JSON.stringify(await look()) && before;
    });
  }

  async frames(count) {
    for (let done = 0; done < count; done += 1) {
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  async press(label) {
    await this.pressAt((await this.settled(label, () => this.find(label))).at);
  }

  async pressAt(at) {
    if (this.hasFingers) await this.stroke([at]);
    else await this.page.mouse.click(...at);
    await this.frames(2);
  }

  chart() {
    return this.settled("a chart at rest", async () => (await this.probe())?.chart);
  }

  /** Where a place on the map is on the page, once the camera has come to rest. */
  async onPage(place) {
    const { origin, zoom } = await this.chart();
    const scale = (await this.probe()).zoom;
    return place.map((metres, axis) => (origin[axis] + metres * zoom) * scale);
  }

  /**
   * Each step has the places of all the fingers that are down, and none lifts them. The events are
   * stamped as quick ones, so that a slow machine does not make a tap into a rest.
   */
  async touch(...steps) {
    this.devTools ??= await this.page.context().newCDPSession(this.page);
    const began = Date.now() / 1000;
    for (const [index, places] of steps.entries()) {
      const type = places.length === 0 ? "touchEnd" : this.isTouching ? "touchMove" : "touchStart";
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      const timestamp = began + index / 100;
      await this.devTools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      this.isTouching = places.length > 0;
    }
  }

  /** One finger goes through these places, and is lifted. */
  stroke(places) {
    return this.touch(...places.map((at) => [at]), []);
  }

  async record() {
    return JSON.parse(await this.page.evaluate(() => window.deadReckoning?.record() ?? null));
  }

  /** Plays a turn, and waits until the next may be planned. */
  async playTurn() {
    const played = (await this.until("a match", () => this.record())).turns.length;
    await this.press("Play the turn");
    await this.until("the turn", async () => (await this.record()).turns.length > played);
    await this.until("its showing", async () => !(await this.find("Play the turn")));
    await this.see(/^(Play the turn|See the result)$/);
  }

  /** Presses a button that copies, and gives what it has copied. */
  async copyWith(label) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(label);
    return this.until("a copy", () => this.page.evaluate(() => navigator.clipboard.readText()));
  }

  /** Presses a button that downloads, and gives the file's path. */
  async downloadWith(label) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(label)]);
    return download.path();
  }

  /** `files` has each file's contents by its name. */
  async chooseWith(label, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press(label)]);
    const described = ([name, contents]) => ({ name, mimeType: "", buffer: Buffer.from(contents) });
    await chooser.setFiles(Object.entries(files).map(described));
  }

  /** `files` has each file's text by its name. */
  drop(files) {
    return this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }, files);
  }

  /** The text of each file in the browser's database, by its path. `added` is put there first. */
  stored(added = {}) {
    return this.page.evaluate(async (added) => {
      const answer = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const opening = indexedDB.open("dead-reckoning", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files");
      const database = await answer(opening);
      const files = database.transaction("files", "readwrite").objectStore("files");
      for (const [path, text] of Object.entries(added)) {
        files.put({ bytes: new TextEncoder().encode(text), at: Date.now() }, path);
      }
      const [paths, values] = await Promise.all([answer(files.getAllKeys()), answer(files.getAll())]);
      database.close();
      const text = (index) => new TextDecoder().decode(values[index].bytes);
      return Object.fromEntries(paths.map((path, index) => [path, text(index)]));
    }, added);
  }

  /** The records among the stored saves. */
  async saves() {
    const saves = Object.entries(await this.stored()).filter(([path]) => path.startsWith("/saves/"));
    return saves.map(([, text]) => JSON.parse(text));
  }
}
