// What the whole page knows, and the one way to have it drawn again.

export const app = {
  state: null, // The scorekeeper's latest state.
  catalogue: null,
  link: "connecting", // Or "live", "lost", or "locked" until this device has joined.
  role: null, // This device's, which comes with every reply. Its stream ends when that changes.
  sending: null, // Or "taken" while a tap is on its way, and "slow" once that has gone on too long.
  message: null, // { text, bad, field }
};

const ROLES = ["watcher", "player", "owner"];
const MESSAGE_MS = 15000; // Unless the next tap clears it sooner.
let draw = null;
let due = false;
let messageTimer = 0;

export function drawWith(drawer) {
  draw = drawer;
}

export function redraw() {
  if (due) return;
  due = true;
  Promise.resolve().then(() => {
    due = false;
    draw();
  });
}

/** Changes some of a screen's own state and shows the result. */
export function change(target, values) {
  Object.assign(target, values);
  redraw();
}

/** A message about a `field` stands at that control until its value changes. */
export function tell(text, bad = false, field = null) {
  clearTimeout(messageTimer);
  change(app, { message: text ? { text, bad, field } : null });
  if (text && !field) messageTimer = setTimeout(tell, MESSAGE_MS);
}

/** Whether this device has that role, or a higher one. */
export function may(role) {
  return ROLES.indexOf(app.role) >= ROLES.indexOf(role);
}

export function go(path) {
  location.hash = `#/${path}`;
}

/** The game on the table, with its options. A household's card may have left the catalogue since it began. */
export function described(name) {
  const { id, title } = app.state.game;
  return { options: [], ...app.catalogue.games.find((game) => game.name === name), id, title };
}
