// Choosing a bid by tap. Each tap moves the scorekeeper's own highlight, so the two buttons stay in step.

import { app } from "../app.js";
import { die, FACES, parseMove } from "../dice.js";
import { h } from "../dom.js";
import { button, iconButton } from "../parts.js";
import { gameTap, sendMove, tapMove } from "../taps.js";

function bids(game) {
  return game.choices
    .map((choice) => ({ ...choice, ...parseMove(choice.move) }))
    .filter((choice) => choice.kind === "bid")
    .map((choice) => ({ ...choice, count: Number(choice.rest[0]), face: Number(choice.rest[1]) }));
}

const highlighted = (all) => all.find((bid) => bid.move === app.state.table.highlight) || all[0];
const withFace = (face) => (all, now) => all.find((bid) => bid.face === face && bid.count >= now.count);
const withMore = (more) => (all, now) =>
  all.find((bid) => bid.count === now.count + more && bid.face >= now.face);

function select(find) {
  gameTap(() => {
    const all = bids(app.state.game);
    const bid = all.length && find(all, highlighted(all));
    return bid && sendMove("select", { move: bid.move });
  });
}

export function bidPicker(game) {
  const all = bids(game);
  const now = highlighted(all);
  const steps = (find) => ({ onclick: () => select(find), disabled: !find(all, now), "data-repeats": "" });
  const others = game.choices.filter((choice) => !all.some((bid) => bid.move === choice.move));
  return h(
    "div.bidding.snug",
    now && [
      h(
        "div.bid-count",
        iconButton("minus", "Bid fewer dice", null, steps(withMore(-1))),
        h("b", now.count, " ×"),
        die(now.face),
        iconButton("add", "Bid more dice", null, steps(withMore(1))),
      ),
      h(
        "div.faces",
        FACES.filter((face) => all.some((bid) => bid.face === face)).map((face) =>
          h(
            "button",
            {
              type: "button",
              "aria-label": `Bid on ${face}s`,
              "aria-pressed": face === now.face,
              ...steps(withFace(face)),
            },
            die(face),
          ),
        ),
      ),
    ],
    h(
      "div.row",
      now && button(now.label, () => tapMove("moves", { move: now.move }), { look: "primary" }),
      others.map(({ label, move }) => button(label, () => tapMove("moves", { move }), { look: "danger" })),
    ),
  );
}
