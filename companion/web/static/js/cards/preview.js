// The rules of a card as they will read, or what is wrong with it so far.

import { post, Refusal } from "../api.js";
import { app, redraw } from "../app.js";
import { bodyOf, faultOf } from "./draft.js";

const latest = { draft: null, asked: null, loading: false, rules: null, fault: null };

async function ask(draft, body) {
  latest.loading = true;
  try {
    Object.assign(latest, { rules: (await post("cards/preview", body)).rules, fault: null });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(latest, { rules: null, fault: faultOf(draft, error) });
  }
  latest.loading = false;
  redraw();
}

/** Gives { rules, fault }. Call it at every drawing: it asks anew whenever the draft has changed. */
export function previewed(draft) {
  if (latest.draft !== draft) Object.assign(latest, { draft, asked: null, rules: null, fault: null });
  const body = bodyOf(draft);
  const asked = JSON.stringify([body, app.link]);
  if (asked !== latest.asked && !latest.loading) {
    latest.asked = asked;
    ask(draft, body);
  }
  return latest;
}
