// Who has won most: tonight, or over any span of days.

import { change } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, heading, link, pick, problem } from "../parts.js";
import { dayFields, queryOf } from "../records/days.js";
import { leadView, ranks } from "../records/ranks.js";
import { shareStandings } from "../records/share.js";
import { eveningOf, gamesIn, RANKING, standingsOf } from "../records/standings.js";
import { emptyState } from "../shell.js";

export const tab = "players";

const SPANS = [
  { value: "tonight", label: "Tonight" },
  { value: "month", label: "This month" },
  { value: "year", label: "This year" },
  { value: "all", label: "All time" },
  { value: "dates", label: "Dates" },
];
const COLUMNS = { Wins: "wins", Games: "played", Beaten: "beaten" };
const RATING =
  "A rating starts at 1000, and a win against a strong player raises it more than one against a weak player.";

const chosen = { span: "tonight", from: "", to: "" };

export function enter() {
  chosen.span = "tonight";
}

function query({ span, from, to }) {
  return queryOf(span === "dates" ? { from, to } : { span: span !== "all" && span });
}

function board(standings, tonight) {
  return [
    h(
      "section.leader.felt",
      h("span.trophy", icon("crown")),
      h(
        "div",
        h("h2", leadView(standings)),
        h("p", tonight && `${eveningOf(standings)}: `, gamesIn(standings)),
      ),
    ),
    h("div.card.ranks-card", ranks(standings.players, tonight ? COLUMNS : { ...COLUMNS, Rating: "rating" })),
    h("p.soft", RANKING, !tonight && ` ${RATING}`),
  ];
}

export function view() {
  const { data, error } = standingsOf(query(chosen));
  const tonight = chosen.span === "tonight";
  const share = () => shareStandings(data, tonight ? "Games night" : "Standings");
  return h(
    "div.page",
    heading(
      "Standings",
      button("Share", share, { icon: "share", disabled: !data || !data.games }),
      link("For a television", "#/television", { icon: "screen" }),
    ),
    h(
      "div.row",
      pick("Which days", SPANS, chosen.span, (span) => change(chosen, { span })),
      chosen.span === "dates" && dayFields(chosen, (day) => change(chosen, day)),
    ),
    problem(error),
    data &&
      (data.games
        ? board(data, tonight)
        : emptyState(
            [6, 5],
            "No games to count",
            "A game counts once it is won, with real dice and two or more players.",
          )),
  );
}
