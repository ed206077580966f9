import { h } from "../dom.js";
import { icon } from "../icons.js";
import { bar, chip, number, paint } from "../parts.js";
import { gainOf } from "./moments.js";

function score(game, player) {
  const gain = gainOf(player.seat);
  const due = player.due && !game.over;
  const unit =
    player.score === 1 ? game.score_unit.replace(/^dice$/, "die").replace(/s$/, "") : game.score_unit;
  const note = player.note || (game.score_unit !== "points" && unit);
  return h(
    "li.score",
    {
      key: player.seat,
      class: {
        ...paint(player),
        out: player.out && !player.winner,
        winner: player.winner,
        plain: !note && !gain,
      },
      "aria-current": due && "true",
    },
    chip(player),
    h(
      "span.score-name",
      player.winner && icon("crown"),
      due && icon("next"),
      h("bdi", player.name),
      player.winner && h("span.unseen", ", winner"),
    ),
    h("b.points", number(player.score), h("span.unseen", ` ${unit}`)),
    h(
      "span.note",
      gain ? h("span.gain", { key: gain.id }, gain.points > 0 && "+", number(gain.points)) : note,
    ),
    player.share !== null && bar(player.share),
  );
}

export function scores(game) {
  return h(
    "ol.scores.snug",
    { "aria-label": "Scores", tabindex: 0, "data-players": game.players.length },
    game.standings.map((player) => score(game, player)),
  );
}
