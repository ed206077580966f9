// The coach's word: under the dice for a player with hints on, and in full when asked.

import { app } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { bar, button, field, named, percent, toggle } from "../parts.js";
import { openSheet } from "../sheet.js";
import { send, tap, tapToSend } from "../taps.js";
import { followHint, plannedKeep } from "./keeps.js";

const AIMS = {
  turn: "Average points this turn",
  card: "Average final score",
  win: "Chance of winning",
  life: "Chance of losing no life",
  bid: "Chance of being right",
};
const SHOWN = 4;

/** Whatever was chosen gives way, so that the rings and the pad can follow the hint. */
function ask() {
  tap(async () => {
    followHint();
    if (app.state.table.selected && !app.state.game.secret) await send("select", { move: null });
    await send("hint");
  });
}

function adviceView(hint) {
  return [
    h("p.advice", hint.text, " ", hint.best && !hint.exact && h("span.tag", "estimate")),
    hint.detail && h("p.soft", hint.detail),
    hint.options.length > 1 && [
      h("h3", AIMS[hint.aim]),
      h(
        "ol.stack",
        hint.options
          .slice(0, SHOWN)
          .map((option) => h("li.weighed", h("span", option.label), h("b", option.worth), bar(option.share))),
      ),
    ],
  ];
}

function coachView() {
  const { coach, game } = app.state;
  const mayAsk = !game.over && !game.standings[game.seat].computer;
  return [
    coach.hint
      ? adviceView(coach.hint)
      : h("div.row", button("What now?", ask, { icon: "bulb", disabled: !mayAsk })),
    coach.building && [
      h("p", `Working out the odds of ${coach.building.title}: ${percent(coach.building.share)}`),
      bar(coach.building.share),
    ],
    h("h3", "Hints at every turn"),
    game.standings
      .filter((player) => !player.computer)
      .map((player) =>
        field(
          named(player),
          null,
          toggle(`Hints for ${player.name}`, player.hints, (on) =>
            tapToSend("hints", { seat: player.seat, on }),
          ),
        ),
      ),
  ];
}

export function showCoach() {
  openSheet("The coach", coachView);
  ask();
}

export function hintLine() {
  const { hint, building } = app.state.coach;
  if (!hint || !(hint.best || building || hint.bid_chance !== null)) return null;
  if (hint.best && hint.best.startsWith("keep") && hint.best !== (plannedKeep() || {}).move) return null; // It was not taken.
  return h(
    "p.hint",
    icon("bulb"),
    h(
      "span",
      h("b", hint.text),
      building && !hint.best && ` ${percent(building.share)}`,
      hint.bust_chance > 0 &&
        ` ${hint.best === "bank" ? "Rolling on" : "The next roll"} busts ${percent(hint.bust_chance)} of the time.`,
      hint.best && !hint.exact && " That is an estimate.",
    ),
  );
}
