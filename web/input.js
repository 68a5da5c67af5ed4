// From the page's events to the game's. `src/app/shell/page/events.rs` reads them.

const WHEEL_UNITS = ["pixel", "line", "page"];

export const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

/**
 * `send` gives the game an event for its next frame. `sendNow` also runs that frame, because a
 * browser opens a keyboard, a file chooser or the clipboard only in answer to the player.
 */
export function listenToPointers(canvas, send, sendNow) {
  function place({ clientX, clientY }) {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }
  const isFinger = (event) => event.pointerType === "touch";
  function touch(event, phase) {
    return { touch: { id: event.pointerId, phase, at: place(event), time: event.timeStamp / 1000 } };
  }
  const button = (event, pressed) => ({ button: { number: event.button, pressed, at: place(event) } });

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    send(modifiers(event));
    send(isFinger(event) ? touch(event, "start") : button(event, true));
  });
  canvas.addEventListener("pointermove", (event) => {
    send(isFinger(event) ? touch(event, "move") : { moved: place(event) });
    // A second button that goes down or up, while one is held, comes as a move.
    if (!isFinger(event) && event.button >= 0) {
      const bit = [1, 4, 2][event.button];
      send(button(event, (event.buttons & bit) !== 0));
    }
  });
  canvas.addEventListener("pointerup", (event) => {
    sendNow(isFinger(event) ? touch(event, "end") : button(event, false));
  });
  canvas.addEventListener("pointercancel", (event) => {
    send(isFinger(event) ? touch(event, "cancel") : "gone");
  });
  canvas.addEventListener("pointerleave", (event) => {
    if (!isFinger(event)) send("gone");
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    send(modifiers(event));
    send({ wheel: wheel(event) });
  }, { passive: false });
  // These would take the focus from the field that is being typed in, or open a menu.
  for (const type of ["mousedown", "touchend", "contextmenu"]) {
    canvas.addEventListener(type, (event) => event.cancelable && event.preventDefault());
  }
  canvas.addEventListener("pointerdown", () => focus());
}

/** Chromium gives a wheel's notches in pixels, as it does a touchpad's scroll, but in 120ths too. */
function wheel(event) {
  const { deltaMode, deltaX, deltaY, wheelDeltaY } = event;
  const isNotch = deltaX === 0 && Math.abs(deltaY) >= 40 && wheelDeltaY % 120 === 0;
  if (deltaMode === 0 && isNotch) return { unit: "line", by: [0, wheelDeltaY / 120] };
  const unit = WHEEL_UNITS[deltaMode];
  const size = unit === "line" ? 3 : 1;
  return { unit, by: [-deltaX / size, -deltaY / size] };
}

export function modifiers({ altKey, ctrlKey, shiftKey, metaKey }) {
  return { modifiers: { alt: altKey, ctrl: ctrlKey, shift: shiftKey, meta: metaKey } };
}
