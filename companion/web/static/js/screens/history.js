// Past and unfinished games, and the bin.

import { change, go } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { button, count, heading, link, pick } from "../parts.js";
import { results, when } from "../records/record.js";
import { importFiles } from "../records/import.js";
import { confirmFirst, openSheet } from "../sheet.js";
import { emptyState } from "../shell.js";
import { tapToSend } from "../taps.js";

export const tab = "history";
export const keepsPlace = true;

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

const [STEP, LONGEST] = [30, 990];

const history = { filter: ALL, limit: STEP, before: "" };

export function resume(record) {
  if (record.current) go("play");
  else tapToSend(`games/${record.id}/resume`, {}, () => go("play"));
}

/** The list grows, and once it is at its longest starts again from where it ended. */
function older(page) {
  change(
    history,
    history.limit < LONGEST
      ? { limit: history.limit + STEP }
      : { limit: STEP, before: `&before=${page.next}` },
  );
}

function chooseFiles({ target }) {
  if (target.files.length) importFiles(Array.from(target.files));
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
    tapToSend("bin/empty"),
  );
}

function action(record) {
  const send = (what) => () => tapToSend(`games/${record.id}/${what}`);
  if (record.deleted) return button("Bring back", send("undelete"), { icon: "undo" });
  if (record.damaged) return button("Delete", send("delete"), { icon: "trash" });
  return (
    !record.over && button(record.current ? "Carry on" : "Resume", () => resume(record), { look: "primary" })
  );
}

function row(record) {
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
      h("div.row", results(record)),
      record.over && !record.deleted && icon("next"),
    ),
    action(record),
  );
}

export function view() {
  const name = `games?${history.filter}${history.before}`;
  const page = fetched(`${name}&limit=${history.limit}`, { name }).data;
  const filter = (value) => change(history, { filter: value, limit: STEP, before: "" });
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
          page.next !== null && button("Older games", () => older(page)),
          history.filter === BIN && button("Empty the bin", emptyBin, { icon: "trash" }),
          h(
            "p.soft",
            `${count(page.total, "game")} in all${history.filter === BIN ? ", each kept for 30 days" : ""}`,
          ),
        ),
      ],
  );
}
