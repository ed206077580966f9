// The felt: what the camera is doing, the dice beside its picture, any question, and a line of news.

import { app, change, redraw } from "../app.js";
import { misreadButton } from "../devices/misreads.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { messageView } from "../messages.js";
import { button, chip, count } from "../parts.js";
import { livePicture } from "../picture.js";
import { prefer, preferences } from "../preferences.js";
import { rematch } from "../screens/start.js";
import { sheetIsOpen } from "../sheet.js";
import { tapMove } from "../taps.js";
import { bidPicker } from "./bids.js";
import { press } from "./buttons.js";
import { hintLine } from "./coach.js";
import { pendingDice, shownDice, turnDice } from "./dice.js";
import { stamp, victory } from "./moments.js";
import { pad, padView } from "./pad.js";
import { questionView } from "./question.js";
import { switchButton, withoutDice, withoutDiceView } from "./without-dice.js";

const LAMPS = {
  ready: ["Ready", "die"],
  hand: ["Hand", "hand"],
  rolling: ["Rolling", "redo"],
  read: ["Read", "check"],
  check: ["Check", "question"],
  off: ["No picture", "camera"],
};

function noCamera() {
  const dismiss = () => {
    prefer("toldOfNoCamera", true);
    redraw();
  };
  return h(
    "div.no-camera",
    h("p.advice", "No camera? Tap in your dice below, or take a photo of them."),
    h("div.row", button("Got it", dismiss), switchButton()),
  );
}

function strip({ camera, game, reader, table }) {
  if (camera.state === "none" || withoutDice()) return null;
  const [word, picture] = LAMPS[reader.state];
  const watching = reader.state !== "off" && !game.over && !game.secret;
  return h(
    "div.strip",
    h(
      "p.reader",
      h(`b.lamp.${reader.state}`, icon(picture), word),
      !["check", "off"].includes(reader.state) && !table.misread && h("span", reader.text),
    ),
    misreadButton(),
    watching &&
      (camera.name === "demo"
        ? button("Throw", () => tapMove("throw"), {
            look: "primary",
            icon: "die",
            disabled: !camera.can_throw,
          })
        : button("Read now", () => press("hold-keep"), { icon: "camera" })),
    watching &&
      !table.question &&
      button("Tap in", () => change(pad, { open: !pad.open }), { icon: "hand", "aria-pressed": pad.open }),
  );
}

function caption(game, { reason, seat, turn }) {
  if (game.chore && !game.over) return game.chore;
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

const underTheCups = () => h("div.bidding", icon("lock"), h("p", "The dice stay under their cups."));

function middle({ camera, game, table }, shown) {
  const computer = !game.over && game.standings[game.seat].computer;
  const live = camera.picture && !computer && h("a.peek", { href: "#/camera" }, livePicture(400));
  if (table.question) return questionView(table.question, table.throw);
  if (table.throw) {
    const missing = Math.max(0, game.dice_due - table.throw.dice.length);
    return h("div.middle", pendingDice(table.throw, missing), live);
  }
  if (game.secret) {
    return computer ? underTheCups() : bidPicker(game);
  }
  if (withoutDice()) return withoutDiceView();
  const untold = camera.state === "none" && !preferences.toldOfNoCamera;
  if (untold && !table.roll && !computer && !game.over) return noCamera();
  return [
    game.over && victory(game, button("Rematch", rematch, { look: "primary", icon: "redo" })),
    h("div.middle", turnDice(game, shown.dice, shown.seat !== undefined), switchButton(), !game.over && live),
  ];
}

/** The one thing that most needs saying. A refusal comes twice, as the notice and as the reply to the tap. */
function news({ reader, table }) {
  const own = !sheetIsOpen() && messageView();
  const trouble = table.notice || (reader.state === "check" && !table.question && reader.text);
  if (own && !(app.message && app.message.text === trouble)) return own;
  if (trouble) return h("p.hint.notice", { role: "alert" }, icon("warning"), h("span", trouble));
  return !table.question && (stamp() || hintLine());
}

/** For a watcher: the dice and what they came to, and nothing to tap. */
export function watchedTray() {
  const { game, table } = app.state;
  const shown = shownDice(game, table.roll);
  const dice = table.throw
    ? pendingDice(table.throw, 0)
    : turnDice(game, shown.dice, shown.seat !== undefined);
  const [words, line] = [
    table.question ? table.question.text : !table.throw && caption(game, shown),
    stamp(),
  ];
  return h(
    "section.tray.felt",
    { "aria-label": "The tray", class: { over: game.over, newsy: line } },
    game.over && victory(game),
    game.secret ? underTheCups() : h("div.middle", dice),
    h("div.tray-words.snug", h("p.reason", words), line),
  );
}

export function tray() {
  const { state } = app;
  const { game, reader, table } = state;
  const wantsDice = !game.over && !game.secret && !table.question && !withoutDice();
  const tapping = wantsDice && (pad.open || reader.state === "off");
  const [shown, line] = [shownDice(game, table.roll), news(state)];
  const looks = { over: game.over, asking: table.question, newsy: line };
  return h(
    "section.tray.felt",
    { "aria-label": "The tray", class: looks },
    strip(state),
    middle(state, shown),
    h(
      "div.tray-words.snug",
      !table.throw && (game.chore || !game.secret) && h("p.reason", caption(game, shown)),
      line,
    ),
    tapping && padView(),
  );
}
