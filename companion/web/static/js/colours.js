import { h } from "./dom.js";
import { chip, COLOURS } from "./parts.js";

/** A counter in each colour, for `player` to choose from. */
export function palette(player, onpick) {
  return h(
    "div.palette",
    COLOURS.map((name, colour) =>
      h(
        "button",
        { type: "button", "aria-pressed": colour === player.colour, onclick: () => onpick(colour) },
        chip({ ...player, colour }),
        h("span", name),
      ),
    ),
  );
}
