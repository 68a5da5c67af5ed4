// Each entry in the tab's history remembers the match that was being played in it, so a reload goes
// on with that match, and does not follow the entry's link again.

export class Bookmarks {
  #asking;

  /** `send` gives the game an event. */
  constructor(send) {
    addEventListener("popstate", () => send({ arrival: this.arrival() }));
  }

  /** What the present entry leads to. */
  arrival() {
    return { link: location.hash.length > 1 ? location.hash : null, bookmark: history.state?.bookmark };
  }

  /** A link stays in the address until the match that it led to is left. */
  set(bookmark, dropsLink) {
    history.replaceState({ bookmark }, "", dropsLink ? location.pathname + location.search : location.href);
    // A browser that is short of room may otherwise delete the saves.
    if (bookmark) this.#asking ??= navigator.storage?.persist?.();
  }
}
