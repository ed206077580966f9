import { app, change, tell } from "./app.js";

const PATIENCE_MS = 10000;

/** The table said no, or (status 0) could not be reached. The message is a sentence to show. */
export class Refusal extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

async function request(path, options) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), PATIENCE_MS);
  let response, body;
  try {
    response = await fetch(`/api/${path}`, { ...options, signal: controller.signal });
    body = await response.json();
  } catch {
    throw new Refusal("The table did not answer. Check that it is switched on, then try again.");
  } finally {
    clearTimeout(timer);
  }
  if (response.status === 401) change(app, { link: "locked", state: null });
  if (!response.ok) throw new Refusal(body.error, response.status);
  return body;
}

export function get(path) {
  return request(path, { cache: "no-store" });
}

export function post(path, body = {}) {
  const headers = { "Content-Type": "application/json" };
  return request(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** Shows why a request failed. Anything else is a fault of the page, and is thrown on. */
export function complain(error) {
  if (!(error instanceof Refusal)) throw error;
  tell(error.message, true);
}

/** Fetches `path` into target[name]. Of two loads that overlap, the later one counts. */
export function load(target, name, path) {
  const mine = Symbol(path);
  target.loading = { ...target.loading, [name]: mine };
  return get(path).then(
    (body) => target.loading[name] === mine && change(target, { [name]: body }),
    complain,
  );
}

/** A `mounted` hook: keeps target[name] fresh for as long as the element is on the page. */
export function poll(target, name, path, pauseMs) {
  return async function again(element) {
    if (!element.isConnected) return;
    try {
      if (!document.hidden && app.link === "live") change(target, { [name]: await get(path) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // A banner already tells of a lost table or camera.
    }
    setTimeout(again, pauseMs, element);
  };
}
