// Past and unfinished games, and the bin.

import { app, change, go, may } from "../app.js";
import { h } from "../dom.js";
import { fetched } from "../fetched.js";
import { icon } from "../icons.js";
import { button, count, heading, link, menu, pick, problem } from "../parts.js";
import { dayFields, queryOf } from "../records/days.js";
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

const ANY = { game: "", player: "", from: "", to: "" };
const NEWEST = { limit: STEP, before: "" };

const history = { filter: ALL, only: ANY, cleared: 0, ...NEWEST };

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
  if (!may(record.deleted || record.damaged ? "owner" : "player")) return null;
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

function filters() {
  const { only, cleared } = history;
  const narrow = (values) => change(history, { only: { ...only, ...values }, ...NEWEST });
  const clear = () => change(history, { only: ANY, cleared: cleared + 1, ...NEWEST });
  const choose = (field, label, all, choices) => {
    choices.sort((a, b) => a.label.localeCompare(b.label));
    return menu(label, [{ value: "", label: all }, ...choices], only[field], (value) =>
      narrow({ [field]: value }),
    );
  };
  const { players = [], computers = [], removed = [] } = fetched("players").data || {};
  const games = app.catalogue.games.map(({ name, title }) => ({ value: name, label: title }));
  const people = [...players, ...computers, ...removed].map(({ id, name, computer }) => ({
    value: id,
    label: computer ? `${name} (${computer} computer)` : name,
  }));
  return h(
    "div.row.filters",
    { key: cleared },
    choose("game", "Game", "Every game", games),
    choose("player", "Player", "Every player", people),
    dayFields(only, narrow),
    queryOf(only) && button("Show all", clear, { icon: "close" }),
  );
}

function nothing() {
  if (queryOf(history.only))
    return emptyState([2, 6, 3], "No such games", "Try other dates, or tap Show all.");
  return emptyState(
    [2, 6, 3],
    ...EMPTY[history.filter],
    may("player") && link("New game", "#/start", { look: "primary" }),
  );
}

/** As after a restore. */
function forgetAMissingPlayer() {
  const { data } = fetched("players");
  const everybody = data && [...data.players, ...data.computers, ...data.removed];
  if (everybody && !everybody.some(({ id }) => String(id) === String(history.only.player)))
    history.only = { ...history.only, player: "" };
}

export function view() {
  forgetAMissingPlayer();
  const narrowed = queryOf(history.only);
  const name = `games?${narrowed}${history.filter}${history.before}`;
  const { data: page, error } = fetched(`${name}&limit=${history.limit}`, { name });
  const filter = (value) => change(history, { filter: value, ...NEWEST });
  return h(
    "div.page",
    heading(
      "History",
      pick(
        "Which games",
        FILTERS.filter(({ value }) => value !== BIN || may("owner")),
        history.filter,
        filter,
      ),
      may("owner") &&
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
    filters(),
    problem(error),
    page && !page.games.length && nothing(),
    page &&
      page.games.length > 0 && [
        h("ul.stack", page.games.map(row)),
        h(
          "div.row",
          page.next !== null && button("Older games", () => older(page)),
          history.filter === BIN &&
            may("owner") &&
            !narrowed &&
            button("Empty the bin", emptyBin, { icon: "trash" }),
          h(
            "p.soft",
            `${count(page.total, "game")} ${narrowed ? "found" : "in all"}${history.filter === BIN ? ", each kept for 30 days" : ""}`,
          ),
        ),
      ],
  );
}
