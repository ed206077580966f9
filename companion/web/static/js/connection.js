// One stream of states from the scorekeeper, picked up again after sleep or a lost network.

import { get, Refusal } from "./api.js";
import { app, change, tell } from "./app.js";

const SILENCE_MS = 12000; // The scorekeeper pings every five seconds.
const RETRY_MS = 1500;

const listeners = [];
let stream = null;
let timer = 0;
let attempt = 0;

/** listener(events, before) is called for each new state, with the events that are news to this screen. */
export function onState(listener) {
  listeners.push(listener);
}

/** Takes a state from the stream or from a reply. `quietly` when catching up: old news is not announced. */
export function accept(state, quietly = false) {
  const before = app.state;
  const sameRun = before && before.boot === state.boot;
  if (sameRun && state.serial <= before.serial) return;
  const heard = sameRun && !quietly ? Math.max(0, ...before.events.map((event) => event.id)) : Infinity;
  const { message, sending } = app;
  if (message && message.bad && !message.field && !sending && before && before.version !== state.version)
    tell(null);
  change(app, { state });
  const events = state.events.filter((event) => event.id > heard);
  listeners.forEach((listener) => listener(events, before));
}

function hangUp() {
  attempt += 1;
  clearTimeout(timer);
  if (stream) stream.close();
  stream = null;
}

function reconnectIn(ms) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    change(app, { link: "lost" });
    connect();
  }, ms);
}

function listen() {
  stream = new EventSource("/api/events");
  let heard = false;
  const alive = () => {
    heard = true;
    reconnectIn(SILENCE_MS);
  };
  stream.addEventListener("ping", alive);
  stream.onmessage = (message) => {
    alive();
    accept(JSON.parse(message.data));
  };
  // The scorekeeper ends every stream after a while, so an end is no news until the next try fails too.
  stream.onerror = () => {
    hangUp();
    if (heard) connect();
    else reconnectIn(RETRY_MS);
  };
  reconnectIn(SILENCE_MS);
}

export async function connect() {
  hangUp();
  const mine = attempt;
  try {
    const [state, catalogue] = await Promise.all([get("state"), app.catalogue || get("catalogue")]);
    if (mine !== attempt) return;
    app.catalogue = catalogue;
    accept(state, app.link !== "live");
    change(app, { link: "live" });
    if (!document.hidden) listen();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (mine !== attempt || error.status === 401) return;
    change(app, { link: "lost" });
    reconnectIn(RETRY_MS);
  }
}

/** A browser has six connections to share among its tabs, so a hidden page gives its stream up. */
function recheck() {
  if (app.link === "locked") return;
  hangUp();
  change(app, { link: "lost" });
  if (!document.hidden) connect();
}

document.addEventListener("visibilitychange", recheck);
window.addEventListener("offline", recheck);
window.addEventListener("online", recheck);
