// A list that is left and come back to opens where it was.

import { allHaveCome } from "./fetched.js";

const places = new Map();
const unplaced = new Map();

/** Call when a scrolling element has been put on the page. */
export function keepPlace(element, name) {
  if (places.has(name)) unplaced.set(element, places.get(name));
  element.addEventListener("scroll", () => places.set(name, element.scrollTop));
}

/** Call after a drawing. A list has its length only once its data has come. */
export function restorePlaces() {
  if (!allHaveCome()) return;
  unplaced.forEach((top, element) => (element.scrollTop = top));
  unplaced.clear();
}
