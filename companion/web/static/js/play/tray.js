// The felt: the reader's state, the dice beside the camera's picture, and any question.

import { app, change } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, chip, count, problem } from "../parts.js";
import { livePicture } from "../picture.js";
import { rematch } from "../screens/start.js";
import { tapOnce } from "../taps.js";
import { bidPicker } from "./bids.js";
import { press } from "./buttons.js";
import { hintLine, showCoach } from "./coach.js";
import { reportMisread } from "./correct.js";
import { pendingDice, shownDice, turnDice } from "./dice.js";
import { stamp, victory } from "./moments.js";
import { pad, padView } from "./pad.js";
import { questionView } from "./question.js";

const LAMPS = {
  ready: ["Ready", "die"],
  hand: ["Hand", "hand"],
  rolling: ["Rolling", "redo"],
  read: ["Read", "check"],
  check: ["Check", "question"],
  off: ["No camera", "camera"],
};

/** `asked`: a question stands under the lamp, and says what its text would. */
export function lamp(asked) {
  const { state, text } = app.state.reader;
  const [word, picture] = LAMPS[state];
  return h("p.reader", h(`b.lamp.${state}`, icon(picture), word), !asked && h("span", text));
}

function strip(game, watching) {
  const { camera, table } = app.state;
  const playing = !game.over;
  return h(
    "div.strip",
    lamp(table.question),
    camera.picture &&
      table.roll &&
      table.roll.corrected &&
      button("This was misread", reportMisread, { icon: "warning" }),
    playing &&
      camera.name === "demo" &&
      button("Throw", () => tapOnce("throw"), { look: "primary", icon: "die", disabled: !camera.can_throw }),
    playing &&
      watching &&
      camera.name !== "demo" &&
      button("Read now", () => press("hold-keep"), { icon: "camera" }),
    playing &&
      watching &&
      button("Tap in", () => change(pad, { open: !pad.open }), { icon: "hand", "aria-pressed": pad.open }),
    playing && button("Hint", showCoach, { icon: "bulb" }),
  );
}

function caption(game, { reason, seat, turn }) {
  if (seat === undefined) return reason;
  const player = game.standings[seat];
  if (!turn) return [chip(player), h("bdi", player.name), " rolled"];
  const result = turn.bust ? "bust" : game.turn_unit === "points" && count(turn.points, "point");
  return [
    chip(player),
    h("b", h("bdi", player.name), ": ", result),
    result && turn.reason ? ` (${turn.reason})` : turn.reason,
  ];
}

function middle(game) {
  const { camera, table } = app.state;
  const computer = !game.over && game.standings[game.seat].computer;
  const live = camera.picture && !computer && h("a.peek", { href: "#/camera" }, livePicture(400));
  if (table.question) return questionView(table.question, table.throw);
  if (table.throw) {
    return h(
      "div.middle",
      pendingDice(table.throw, Math.max(0, game.dice_due - table.throw.dice.length)),
      live,
    );
  }
  if (game.secret && !game.over) {
    return computer
      ? h("div.bidding", icon("lock"), h("p", "The dice stay under their cups."))
      : bidPicker(game);
  }
  const shown = shownDice(game, table.roll);
  return [
    game.over && victory(game, button("Rematch", rematch, { look: "primary", icon: "redo" })),
    h("div.middle", turnDice(game, shown.dice, shown.seat !== undefined), !game.over && live),
    h("p.reason.snug", h("span", caption(game, shown))),
  ];
}

export function tray(game) {
  const { message, state } = app;
  const watching = state.reader.state !== "off";
  const tapping = !game.over && !game.secret && (pad.open || !watching);
  const refusal = message && message.bad && message.text;
  return h(
    "section.tray.felt",
    { "aria-label": "The tray", class: { over: game.over, asking: state.table.question } },
    strip(game, watching),
    middle(game),
    refusal
      ? problem(refusal)
      : state.table.notice
        ? h("p.hint.notice", icon("warning"), h("span", state.table.notice))
        : !state.table.question && hintLine(),
    tapping && padView(),
    stamp(),
  );
}
