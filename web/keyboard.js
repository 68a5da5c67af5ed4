// Keys, typing and the clipboard.
//
// Text is typed into an unseen field, so that accents, suggestions and a tablet's keyboard all work.
// The game is told how that field has changed.

import { IS_APPLE, modifiers } from "./input.js";

/** The field is never empty, or some tablets would not tell of Backspace. */
const PADDING = " ".repeat(64);
/** With Ctrl or Cmd, these keys are the game's. All others are left to the browser. */
const SHORTCUTS = ["a", "d", "s", "y", "z", "enter", "backspace", "home", "end"];
const BROWSERS_OWN = ["F5", "F11", "F12"];

export class Keyboard {
  #field;
  #canvas;
  #send;
  #sendNow;
  #typed = PADDING;
  /** The left, top, right and bottom of the game's own field, while text is typed there. */
  #place;

  constructor(field, canvas, send, sendNow) {
    this.#field = field;
    this.#canvas = canvas;
    this.#send = send;
    this.#sendNow = sendNow;
    addEventListener("keydown", (event) => this.#key(event, true));
    addEventListener("keyup", (event) => this.#key(event, false));
    field.addEventListener("input", () => this.#tellOfTyping());
    canvas.addEventListener("pointerdown", () => this.#forgetTyping());
    canvas.addEventListener("pointerup", (event) => this.#reopenIfOnField(event));
    addEventListener("paste", (event) => {
      event.preventDefault();
      this.#forgetTyping();
      send({ paste: event.clipboardData.getData("text") });
    });
  }

  /** `place` is where the game's own field is, or nothing if no text is being typed. */
  typeAt(place) {
    this.#place = place;
    if (!place) {
      if (this.#isTyping()) this.#canvas.focus();
      return;
    }
    Object.assign(this.#field.style, { left: `${place[0]}px`, top: `${place[1]}px` });
    if (!this.#isTyping()) {
      this.#field.focus();
      this.#forgetTyping();
    }
  }

  /** A page that is not served over HTTPS has no clipboard, and the player is asked instead. */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      prompt("Copy this:", text);
    }
  }

  async paste() {
    let text;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      text = prompt("Paste it here:");
    }
    if (text !== null) this.#send({ paste: text });
  }

  /** A tablet shows its keyboard only as a tap gives a field the focus, so that is given anew. */
  #reopenIfOnField({ offsetX, offsetY, pointerType }) {
    const [left, top, right, bottom] = this.#place ?? [];
    if (pointerType === "touch" && left < offsetX && offsetX < right && top < offsetY && offsetY < bottom) {
      this.#field.blur();
      this.#field.focus();
    }
  }

  #isTyping() {
    return document.activeElement === this.#field;
  }

  #key(event, pressed) {
    const { key, code, repeat } = event;
    if (!key || event.isComposing || event.keyCode === 229 || BROWSERS_OWN.includes(key)) return;
    if (event.target instanceof HTMLButtonElement) return;
    this.#send(modifiers(event));
    const isCommand = (IS_APPLE ? event.metaKey : event.ctrlKey) && !event.getModifierState("AltGraph");
    // A letter of another alphabet is known by its place.
    const name = (/^[ -~]+$/.test(key) ? key : code.replace("Key", "")).toLowerCase();
    if (pressed && isCommand && ["c", "x"].includes(name)) {
      event.preventDefault();
      this.#sendNow(name === "c" ? "copy" : "cut");
      return;
    }
    const isShortcut = SHORTCUTS.includes(name) || name.startsWith("arrow");
    const isBrowsers = isCommand ? !isShortcut : event.altKey && key.startsWith("Arrow") && !this.#isTyping();
    if (pressed && isBrowsers) return;
    this.#send({ key: { name: key, code, pressed, repeat } });
    const isText = [...key].length === 1 && !isCommand;
    if (!pressed) return;
    if (this.#isTyping() && (isText || key === "Dead")) {
      // What is typed must go to the end of the field, wherever a key of the system's has left the caret.
      if (this.#field.selectionStart !== this.#typed.length) this.#forgetTyping();
      return;
    }
    event.preventDefault();
    this.#forgetTyping();
    // A Mac does not tell when a key is let go while Cmd is down.
    if (isCommand) this.#send({ key: { name: key, code, pressed: false, repeat: false } });
    if (isText) this.#send({ text: key });
  }

  #tellOfTyping() {
    const [before, now] = [[...this.#typed], [...this.#field.value]];
    let alike = 0;
    while (alike < before.length && before[alike] === now[alike]) alike += 1;
    for (let left = before.length - alike; left > 0; left -= 1) {
      for (const pressed of [true, false]) {
        this.#send({ key: { name: "Backspace", code: "", pressed, repeat: false } });
      }
    }
    if (alike < now.length) this.#send({ text: now.slice(alike).join("") });
    this.#typed = this.#field.value;
    if (this.#typed === "") this.#forgetTyping();
  }

  #forgetTyping() {
    this.#typed = PADDING;
    this.#field.value = PADDING;
    if (this.#isTyping()) this.#field.setSelectionRange(PADDING.length, PADDING.length);
  }
}
