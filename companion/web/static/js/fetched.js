// The one way for a view to read what is not in the state, and to stay current.

import { get, Refusal } from "./api.js";
import { app, redraw } from "./app.js";

const RETRY_MS = 1500;

let [shown, wanted] = [new Map(), new Map()];

async function load(entry, path) {
  let again = null;
  entry.loading = true;
  try {
    Object.assign(entry, { data: await get(path), error: null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.status) Object.assign(entry, { data: null, error: error.message });
    else again = RETRY_MS;
  }
  entry.loading = false;
  redraw();
  clearTimeout(entry.timer);
  if (!again && !entry.everyMs) return;
  entry.timer = setTimeout(() => {
    entry.stamp = null;
    redraw();
  }, again || entry.everyMs);
}

/**
 * Gives { data, error } for `path`, both null at first. Call it at every drawing: it fetches anew whenever
 * the scorekeeper has stored anything, and `everyMs` if that is given. The old data stays up meanwhile,
 * also when the path changes under one `name`.
 */
export function fetched(path, { name = path, everyMs = null } = {}) {
  const entry = wanted.get(name) || shown.get(name) || { data: null, error: null };
  const { boot, stored, version } = app.state;
  const stamp = [path, boot, stored, version].join();
  wanted.set(name, Object.assign(entry, { everyMs }));
  if (entry.stamp !== stamp && !entry.loading && app.link === "live") {
    entry.stamp = stamp;
    load(entry, path);
  }
  return entry;
}

/** Call after a drawing. What it did not ask for is forgotten, so no screen opens on old figures. */
export function forgetTheRest() {
  [shown, wanted] = [wanted, new Map()];
}

export function allHaveCome() {
  return [...shown.values()].every(({ data, error }) => data || error);
}
