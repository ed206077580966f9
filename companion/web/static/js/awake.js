// Keeps the screen on during a game. Browsers offer this only over https or on the scorekeeper's own machine.

import { change } from "./app.js";

export const canStayAwake = "wakeLock" in navigator;
export const awake = { refused: false };

let lock = null;

async function ask() {
  // eslint-disable-next-line compat/compat
  const held = await navigator.wakeLock.request("screen").catch(() => null);
  if (awake.refused === Boolean(held)) change(awake, { refused: !held });
  return held;
}

export function stayAwake(wanted) {
  if (!canStayAwake) return;
  if (wanted && !document.hidden) {
    lock = lock || ask();
  } else if (lock) {
    lock.then((held) => held && held.release());
    lock = null;
  }
}

// Safari refuses until the page has been tapped.
document.addEventListener("click", () => {
  if (lock && awake.refused) lock = ask();
});
