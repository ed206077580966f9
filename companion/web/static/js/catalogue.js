// The games that can be started, and their addresses on this page.

import { app } from "./app.js";
import { fetched } from "./fetched.js";

/** Call at every drawing of a screen that offers games, as a household's cards change. True once it is current. */
export function keepCatalogueCurrent() {
  const { data } = fetched("catalogue");
  app.catalogue = data || app.catalogue;
  return Boolean(data);
}

export function gameNamed(name) {
  return app.catalogue.games.find((game) => game.name === name);
}

export function addressOf(screen, game, options = {}) {
  const query = String(new URLSearchParams(options));
  return `#/${screen}/${encodeURIComponent(game.name)}${query && "?"}${query}`;
}

/** `address` is what follows the screen's name. */
export function gameAt(address) {
  return app.catalogue.games.find((game) => encodeURIComponent(game.name) === address.split("?")[0]);
}

export function optionsAt(address) {
  return Object.fromEntries(new URLSearchParams(address.split("?")[1]));
}
