// The world's coasts and towns, which are fetched when they are first needed.

import { ATLAS } from "./contents.js";
import { fetchAtOnce, fetchLarge } from "./fetching.js";

const NAMES = ["shores", "towns"];
const pathOf = (name) => `${ATLAS}/${name}.packed`;
/** The pauses, in milliseconds, between tries of the network and between looks at who is waiting. */
const RETRY = 3000;
const LOOK = 200;
/** A screen that waits for the atlas asks for it more often than this, in milliseconds. */
const ASKING = 600;

export class Atlas {
  /** The bytes of each file by its name, once they have come. */
  files;
  #notice;
  #onChange;
  #isFetching = false;
  #wantedAt = -Infinity;

  /** `notice` is the element that tells of the wait. `onChange` is called when the atlas has come. */
  constructor(notice, onChange) {
    this.#notice = notice;
    this.#onChange = onChange;
  }

  isHere() {
    return this.files !== undefined;
  }

  sendFor() {
    this.#wantedAt = performance.now();
    if (!this.files && !this.#isFetching) this.#fetch();
  }

  /** Ends when the atlas is here, or is no longer wanted. */
  async fetched(isWanted) {
    while (isWanted() && !this.files) {
      this.sendFor();
      await pause(LOOK);
    }
  }

  /** Keeping a map compares it with the others, and one of those may be geographic data. */
  bytes(name) {
    return this.files?.[name] ?? fetchAtOnce(pathOf(name));
  }

  #isWanted() {
    return performance.now() - this.#wantedAt < ASKING;
  }

  async #fetch() {
    this.#isFetching = true;
    const words = this.#notice.querySelector("p");
    const bar = this.#notice.querySelector("progress");
    words.textContent = "Fetching the atlas";
    const showing = setInterval(() => (this.#notice.hidden = !this.#isWanted()), LOOK);
    try {
      const contents = await fetchLarge(NAMES.map(pathOf), bar);
      this.files = Object.fromEntries(NAMES.map((name, index) => [name, contents[index]]));
      this.#onChange();
    } catch {
      words.textContent = "The atlas must be fetched once, and cannot be now.\nGo online, or reload the page.";
      await pause(RETRY);
    }
    clearInterval(showing);
    this.#notice.hidden = true;
    this.#isFetching = false;
  }
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
