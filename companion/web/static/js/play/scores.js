import { may } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { bar, chip, number, paint } from "../parts.js";
import { gainOf } from "./moments.js";
import { canAdjust, showAdjust } from "./seats.js";

const ONE_OF = { dice: "die", lives: "life" };

function score(game, player) {
  const tappable = may("player") && canAdjust(game);
  const gain = gainOf(player.seat);
  const winner = player.winner && game.keeps_score;
  const due = player.due && !game.over;
  const one = ONE_OF[game.score_unit] || game.score_unit.replace(/s$/, "");
  const unit = player.score === 1 ? one : game.score_unit;
  const note = player.note || (game.score_unit !== "points" && unit);
  return h(
    "li.score",
    {
      key: player.seat,
      class: {
        ...paint(player),
        out: player.out && !player.winner,
        winner,
        tappable,
        plain: !note && !gain,
      },
      "aria-current": due && "true",
      onclick: tappable ? () => showAdjust(player) : null, // A keyboard gets there by Players.
    },
    chip(player),
    h(
      "span.score-name",
      winner && icon("crown"),
      due && icon("next"),
      h("bdi", player.name),
      winner && h("span.unseen", ", winner"),
    ),
    game.keeps_score
      ? h("b.points", number(player.score), note !== unit && h("span.unseen", ` ${unit}`))
      : h("span.points.none", !game.over && may("player") && icon("add")),
    h(
      "span.note",
      gain
        ? h(
            "span.gain",
            { key: gain.id, class: { unwanted: game.lowest_wins === gain.points > 0 } },
            gain.points > 0 && "+",
            number(gain.points),
          )
        : note,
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
