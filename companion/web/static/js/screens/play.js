// The game that is being played.

import { app, described } from "../app.js";
import { h } from "../dom.js";
import { button, chip, number, paint } from "../parts.js";
import { board, cardOf, wholeCard } from "../play/board.js";
import { press, twoButtons } from "../play/buttons.js";
import { showCoach } from "../play/coach.js";
import { padKey } from "../play/pad.js";
import { scores } from "../play/scores.js";
import { tray } from "../play/tray.js";
import { showTurns } from "../play/turns.js";
import { houseRules, showRules } from "../rules.js";
import { tapMove } from "../taps.js";

export const tab = "play";

const FEW = 4; // Up to this many players, the board has room under the scores.

const undo = () => tapMove("moves", { move: "undo" }, { anyTurn: true });
const KEYS = {
  b: () => press("bank"),
  k: () => press("keep"),
  r: () => press("hold-keep"),
  t: () => app.state.camera.can_throw && tapMove("throw"),
  u: undo,
};

export function onKey(key) {
  if (!KEYS[key]) return padKey(key);
  KEYS[key]();
  return true;
}

const winnersInBrief = (names) =>
  names.length > 2 ? `${names.length} winners` : names.join(" & ") || "Game over";

function whoseTurn(game) {
  const winners = game.standings.filter((player) => player.winner);
  const player = game.over ? winners[0] : game.standings[game.seat];
  const prompt =
    game.moves_waiting === null
      ? `${game.task}.`
      : `To finish the correction, ${game.task}. Then play goes on.`;
  return h(
    "section.due",
    { class: player ? paint(player) : {} },
    player && chip(player),
    h(
      "div.due-words.snug",
      h(
        "h1",
        h("bdi", game.over ? winnersInBrief(game.winners) : game.turn),
        !game.over && h("span.unseen", " to play"),
      ),
      h("p.prompt", game.over ? winners.length > 0 && "Well played!" : prompt),
    ),
    !game.over &&
      game.turn_unit &&
      game.turn_points > 0 &&
      h(
        "p.turn-points",
        h("b", { key: game.turn_points }, number(game.turn_points)),
        h("span", game.turn_unit.includes(" ") ? game.turn_unit : "this turn"),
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
      h("span.soft", game.progress),
      " ",
      changed.length > 0 && h("span.tag.gold", { title: changed.join("\n") }, "house rules"),
    ),
    h(
      "div.tools",
      button("Rules", () => showRules(rules, game.house_rules), { icon: "book" }),
      button("Turns", showTurns, { icon: "list" }),
      button("Hint", showCoach, { icon: "bulb", disabled: game.over }),
      button("Undo", undo, { icon: "undo", disabled: !game.can_undo, "data-repeats": "" }),
    ),
  );
}

export function view() {
  const { game } = app.state;
  const aside = game.players.length <= FEW && !cardOf(game);
  const overview = game.players.length <= 2 && cardOf(game);
  const initial = ({ seat, label }) => [chip(game.standings[seat]), h("span.unseen", label)];
  return h(
    "div.play",
    {
      class: {
        aside,
        few: game.players.length <= 2,
        carded: cardOf(game),
        asking: app.state.table.question,
        crowd: game.players.length > 6,
        adrift: app.link !== "live",
      },
    },
    whoseTurn(game),
    tools(game),
    tray(),
    h(
      "div.side",
      scores(game),
      aside && board(game),
      overview && h("div.overview.card.snug", wholeCard(initial)),
    ),
    !aside && board(game),
    twoButtons(),
  );
}
