// Past and unfinished games, and the bin.

import { complain, get, load, post } from "../api.js";
import { change, go } from "../app.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { button, count, heading, link, named, number, pick } from "../parts.js";
import { playersOf, when } from "../records/record.js";
import { importFiles } from "../records/import.js";
import { confirmFirst, openSheet } from "../sheet.js";
import { emptyState } from "../shell.js";
import { tapOnce } from "../taps.js";

export const tab = "history";

const FILTERS = [
  { value: "", label: "All" },
  { value: "&unfinished=1", label: "Unfinished" },
  { value: "&bin=1", label: "Bin" },
];
const [ALL, UNFINISHED, BIN] = FILTERS.map(({ value }) => value);
const EMPTY = {
  [ALL]: ["No games yet", "Each game you play is kept here."],
  [UNFINISHED]: ["Every game is finished", "Each game you play is kept here."],
  [BIN]: ["The bin is empty", "A deleted game waits here for 30 days."],
};
const SPREADSHEETS = { history: "Every game’s result", turns: "Every turn", players: "The players’ figures" };

const history = { page: null, filter: ALL };
const query = () => `games?limit=30${history.filter}`;

export function refresh() {
  load(history, "page", query());
}

export function enter() {
  Object.assign(history, { page: null, filter: ALL });
  refresh();
}

export function resume(record) {
  if (record.current) go("play");
  else tapOnce(`games/${record.id}/resume`, { version: undefined }).then((done) => done && go("play"));
}

function older() {
  const { page } = history;
  get(`${query()}&before=${page.next}`).then(
    (more) =>
      history.page === page && change(history, { page: { ...more, games: page.games.concat(more.games) } }),
    complain,
  );
}

function chooseFiles({ target }) {
  if (target.files.length) importFiles(Array.from(target.files), refresh);
  target.value = "";
}

function showSpreadsheets() {
  openSheet("Spreadsheets", () =>
    Object.entries(SPREADSHEETS).map(([name, label]) =>
      link(label, `/api/${name}.csv`, { icon: "download", download: "" }),
    ),
  );
}

function emptyBin() {
  confirmFirst("Empty the bin?", "Its games and their recordings will be gone for good.", "Empty it", () =>
    post("bin/empty").then(refresh, complain),
  );
}

function action(record) {
  const send = (what) => () => post(`games/${record.id}/${what}`).then(refresh, complain);
  if (record.deleted) return button("Bring back", send("undelete"), { icon: "undo" });
  if (record.damaged) return button("Delete", send("delete"), { icon: "trash" });
  return (
    !record.over && button(record.current ? "Carry on" : "Resume", () => resume(record), { look: "primary" })
  );
}

function row(record) {
  const result = (player) => {
    const won = record.winners.includes(player.name);
    return h(
      "span.result",
      { class: { won } },
      named(player),
      h("b", number(record.scores[player.seat])),
      won && [icon("crown"), h("span.unseen", "won")],
    );
  };
  return h(
    "li.card.past-game",
    { key: record.id },
    h(
      "a",
      { href: `#/game/${record.id}`, onclick: (event) => record.deleted && event.preventDefault() },
      h(
        "div",
        h("h2", record.title),
        h(
          "p.soft",
          when(record.started),
          " ",
          record.demo && h("span.tag", "demo"),
          record.damaged && h("span.tag.gold", "damaged"),
        ),
      ),
      h("div.row", playersOf(record).map(result)),
      record.over && !record.deleted && icon("next"),
    ),
    action(record),
  );
}

export function view() {
  const { page } = history;
  const filter = (value) => {
    change(history, { filter: value });
    refresh();
  };
  return h(
    "div.page",
    heading(
      "History",
      pick("Which games", FILTERS, history.filter, filter),
      h(
        "label.button.file",
        icon("upload"),
        "Import",
        h("input.unseen", {
          type: "file",
          multiple: true,
          "aria-label": "Import .dice or .json files",
          onchange: chooseFiles,
        }),
      ),
      button("Spreadsheets", showSpreadsheets, { icon: "download" }),
    ),
    page &&
      !page.games.length &&
      emptyState([2, 6, 3], ...EMPTY[history.filter], link("New game", "#/start", { look: "primary" })),
    page &&
      page.games.length > 0 && [
        h("ul.stack", page.games.map(row)),
        h(
          "div.row",
          page.next !== null && button("Older games", older),
          history.filter === BIN && button("Empty the bin", emptyBin, { icon: "trash" }),
          h(
            "p.soft",
            `${count(page.total, "game")} in all${history.filter === BIN ? ", each kept for 30 days" : ""}`,
          ),
        ),
      ],
  );
}
