// The game that is being played.

import { app, described, may } from "../app.js";
import { h } from "../dom.js";
import { button, chip, number, paint } from "../parts.js";
import { board, cardOf, wholeCard } from "../play/board.js";
import { press, twoButtons } from "../play/buttons.js";
import { chartOf } from "../play/chart.js";
import { showCoach } from "../play/coach.js";
import { isNumberKey } from "../play/keypad.js";
import { padKey, rollOfAnySize } from "../play/pad.js";
import { scores } from "../play/scores.js";
import { showSeats } from "../play/seats.js";
import { tray, watchedTray } from "../play/tray.js";
import { showTurns } from "../play/turns.js";
import { pointsKey, takesPoints, taskWithoutDice } from "../play/without-dice.js";
import { tonightInBrief } from "../records/ranks.js";
import { houseRules, showRules } from "../rules.js";
import { tapMove } from "../taps.js";

export const tab = "play";

const FEW = 4; // Up to this many players, the board has room under the scores.
const TALL = 17; // A card with more rows needs a closer layout.

const undo = () => tapMove("moves", { move: "undo" }, { anyTurn: true });
const KEYS = {
  b: () => press("bank"),
  k: () => press("keep"),
  r: () => press("hold-keep"),
  t: () => app.state.camera.can_throw && tapMove("throw"),
  u: undo,
};

export function onKey(key) {
  const entering = takesPoints() || rollOfAnySize(); // Then Enter ends what is typed, and works no old button.
  if (entering && isNumberKey(key)) document.querySelector("main").focus();
  const ends = entering && key === "enter" && !document.activeElement.matches("a, button");
  const act = KEYS[ends ? "b" : key];
  if (!act) return takesPoints() ? pointsKey(key) : padKey(key);
  act();
  return true;
}

const winnersInBrief = (names) =>
  names.length > 2 ? `${names.length} winners` : names.join(" & ") || "Game over";

function whoseTurn(game) {
  const winners = game.standings.filter((player) => player.winner && game.keeps_score);
  const task = taskWithoutDice() || game.task;
  const player = game.over ? winners[0] : game.standings[game.seat];
  const prompt =
    game.moves_waiting === null ? `${task}.` : `To finish the correction, ${task}. Then play goes on.`;
  const plainUnit = game.lowest_wins ? "against you" : "this turn";
  return h(
    "section.due",
    { class: player ? paint(player) : {} },
    player && chip(player),
    h(
      "div.due-words.snug",
      h(
        "h1",
        h("bdi", game.over ? winnersInBrief(winners.map(({ name }) => name)) : game.turn),
        !game.over && h("span.unseen", " to play"),
      ),
      h("p.prompt", game.over ? winners.length > 0 && "Well played!" : prompt),
    ),
    game.over && tonightInBrief(),
    !game.over &&
      game.turn_unit &&
      game.turn_points > 0 &&
      h(
        "p.turn-points",
        h("b", { key: game.turn_points }, number(game.turn_points)),
        h("span", game.turn_unit.includes(" ") ? game.turn_unit : plainUnit),
      ),
  );
}

function tools(game) {
  const rules = described(game.game);
  const changed = houseRules(rules, game.house_rules);
  return h(
    "section.about",
    h(
      "p.snug",
      h("b", game.title),
      " ",
      h("span.soft", game.progress, game.lowest_wins && !game.over && ", lowest wins"),
      " ",
      changed.length > 0 && h("span.tag.gold", { title: changed.join("\n") }, "house rules"),
    ),
    may("player") &&
      h(
        "div.tools",
        button("Rules", () => showRules(rules, game.house_rules), { icon: "book" }),
        button("Turns", showTurns, { icon: "list" }),
        button("Players", showSeats, { icon: "people", disabled: game.over }),
        button("Hint", showCoach, { icon: "bulb", disabled: game.over }),
        button("Undo", undo, { icon: "undo", disabled: !game.can_undo, "data-repeats": "" }),
      ),
  );
}

export function view() {
  const { game } = app.state;
  const tiled = game.board.some((widget) => widget.kind === "tiles");
  const aside = chartOf(game) || (game.players.length <= FEW && !cardOf(game) && !tiled);
  const overview = game.players.length <= 2 && cardOf(game);
  const initial = ({ seat, label }) => [chip(game.standings[seat]), h("span.unseen", label)];
  return h(
    "div.play",
    {
      class: {
        aside,
        few: game.players.length <= 2,
        carded: cardOf(game),
        tall: cardOf(game) && cardOf(game).rows.length > TALL,
        tiled,
        charted: chartOf(game),
        asking: may("player") && app.state.table.question,
        crowd: game.players.length > 6,
        watched: !may("player"),
        adrift: app.link !== "live",
      },
    },
    whoseTurn(game),
    tools(game),
    may("player") ? tray() : watchedTray(),
    h(
      "div.side",
      scores(game),
      aside && board(game),
      overview && h("div.overview.card.snug", { tabindex: 0 }, wholeCard(initial)),
    ),
    !aside && board(game),
    may("player") && twoButtons(),
  );
}
