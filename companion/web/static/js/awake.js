// Keeps the screen on during a game. Browsers offer this only over https or on the scorekeeper's own machine.

export const canStayAwake = "wakeLock" in navigator;

let lock = null;

export function stayAwake(wanted) {
  if (!canStayAwake) return;
  if (wanted && !document.hidden) {
    lock = lock || navigator.wakeLock.request("screen").catch(() => null);
  } else if (lock) {
    lock.then((held) => held && held.release());
    lock = null;
  }
}
