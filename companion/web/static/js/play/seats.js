// Changes of seat: joining, leaving, skipping a turn, points by hand, and finishing early.

import { app, change } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { textBox } from "../messages.js";
import { button, form, named, number } from "../parts.js";
import { writeName } from "../records/moves.js";
import { closeSheet, openSheet } from "../sheet.js";
import { gameTap, send, sendMove, tap } from "../taps.js";
import { requireNoEntry } from "./keeps.js";
import { afterKey, isNumberKey, keypad, takingKeys } from "./keypad.js";

const QUICK = [1, 2, 5, 10];
const HIGH_TARGET = 1000; // From here on, points come in fifties.

/** These moves mean the same whoever is due, so the game may move on under the finger. */
function make(move) {
  tap(async () => {
    requireNoEntry();
    await send("moves", { move });
    closeSheet();
  });
}

const join = (name) => make(`join ${writeName(name)}`);
const skip = () => gameTap(() => sendMove("moves", { move: "skip" }).then(closeSheet));

export const canAdjust = (game) => game.score_unit === "points" && !game.over;

export function showAdjust({ name }) {
  const draft = { digits: "" };
  const step = app.state.game.options.target >= HIGH_TARGET ? 50 : 1;
  const adjust = (points) => points && make(`adjust ${writeName(name)} ${points}`);
  const type = (key) => change(draft, { digits: afterKey(draft.digits, key) });
  const quick = (points) => button(`${points > 0 ? "+" : ""}${number(points)}`, () => adjust(points));
  const typedButton = (words, sign, look) =>
    button(`${words} ${draft.digits}`, () => adjust(sign * draft.digits), {
      look,
      disabled: !Number(draft.digits),
    });
  const onKey = ({ key, target, currentTarget }) => {
    if (isNumberKey(key)) type(key);
    else if (key === "-") adjust(-draft.digits);
    else if (key === "+" || (key === "Enter" && target === currentTarget)) adjust(Number(draft.digits));
  };
  openSheet("Change a score", () => {
    const player = app.state.game.standings.find((each) => each.name === name);
    return takingKeys(
      onKey,
      player && h("p.standing", named(player), h("b", number(player.score))),
      h(
        "div.number-keys",
        { style: { "--across": QUICK.length } },
        [step, -step].map((unit) => QUICK.map((times) => quick(times * unit))),
      ),
      keypad(draft.digits, type, { step }),
      h("div.number-keys", typedButton("Take away", -1, "plain"), typedButton("Add", 1, "primary")),
    );
  });
}

function seatRow(game, player) {
  const { name, left } = player;
  return h(
    "li.standing",
    { key: name },
    named(player),
    canAdjust(game) &&
      button("Points", () => showAdjust(player), { icon: "pencil", "aria-label": `Points for ${name}` }),
    left
      ? button("Come back", () => join(name), { "aria-label": `Come back, ${name}` })
      : button("Leave", () => make(`leave ${writeName(name)}`), { "aria-label": `Leave, ${name}` }),
  );
}

function joiners(game, draft) {
  const { data } = fetched("setup");
  const others = data ? data.players.filter(({ name }) => !game.players.includes(name)) : [];
  const known = (player) =>
    h(
      "button.button.known",
      {
        key: player.id,
        type: "button",
        "aria-label": `Add ${player.name}`,
        onclick: () => join(player.name),
      },
      named(player),
      icon("add"),
    );
  const label = "A new player’s name";
  return [
    h("h3", "Somebody joins"),
    form(
      () => join(draft.typed),
      textBox("joiner", draft, "typed", { placeholder: label, "aria-label": label, autocapitalize: "words" }),
      button("Add", null, { type: "submit", icon: "add", disabled: !draft.typed.trim() }),
    ),
    others.length > 0 && h("div.row", others.map(known)),
  ];
}

export function showSeats() {
  const draft = { typed: "" };
  openSheet("Players", () => {
    const { game } = app.state;
    if (game.over) return h("p", "The game is over.");
    return [
      h(
        "div.row",
        button(["Skip ", h("bdi", game.turn), "’s turn"], skip, { icon: "next", disabled: !game.can_skip }),
        button("Finish the game now", () => make("finish"), { icon: "check" }),
      ),
      h(
        "ul.stack",
        game.standings.map((player) => seatRow(game, player)),
      ),
      joiners(game, draft),
    ];
  });
}
