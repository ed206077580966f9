import { get } from "../api.js";
import { app, change, redraw, tell } from "../app.js";
import { palette } from "../colours.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { refusalOf, textBox } from "../messages.js";
import { button, chip, COLOURS, form, iconButton, named } from "../parts.js";
import { closeSheet, openSheet } from "../sheet.js";
import { tap } from "../taps.js";

const ROBOTS = "Pip Dotty Bolt Gizmo Rusty Widget Sprocket Chip Tin Cog Beep Rivet".split(" ");

const same = (one, other) => one.normalize().toLowerCase() === other.normalize().toLowerCase();
const isSeated = (draft, name) => draft.seats.some((player) => same(player.name, name));

/** The colour wished for if no seated player has it, else the one that fewest known players have. */
function freeColour(draft, wished) {
  const owners = (colour) => draft.known.players.filter((player) => player.colour === colour).length;
  const free = [...COLOURS.keys()].filter(
    (colour) => !draft.seats.some((player) => player.colour === colour),
  );
  return free.includes(wished) ? wished : free.sort((one, other) => owners(one) - owners(other))[0];
}

function seat(draft, name, computer = null) {
  const { title, max_players: most } = draft.game;
  const known = draft.known.players.find((player) => same(player.name, name));
  const wished = known ? known.colour : COLOURS.findIndex((colour) => same(colour, name));
  let why = null;
  if (isSeated(draft, name)) why = `${name} is already playing.`;
  if (draft.seats.length >= most) why = `${title} takes ${most} players at most.`;
  if (Array.from(name).length > app.catalogue.max_name)
    why = `A name can have ${app.catalogue.max_name} letters at most.`;
  tell(why, true, "player");
  if (!why)
    draft.seats.push({
      name: known ? known.name : name,
      colour: freeColour(draft, wished),
      computer,
      hints: false,
    });
  return !why;
}

/** Asks who the name is. One that may be a slip for a known player's raises a question. */
async function lookUp(draft, player) {
  const found = await get(`players/named?name=${encodeURIComponent(player.name)}`);
  const become = ({ name, colour }) => {
    const others = { ...draft, seats: draft.seats.filter((other) => other !== player) };
    if (isSeated(others, name)) draft.seats = others.seats;
    change(player, { name, colour: freeColour(others, colour) });
  };
  if (found.same && found.same.name !== player.name) become(found.same);
  const close = found.close.filter(({ name }) => !isSeated(draft, name));
  if (!close.length) return;
  const choose = (known) => () => {
    become(known);
    closeSheet();
  };
  openSheet("Did you mean…?", () =>
    h(
      "div.row",
      close.map((known) => button(named(known), choose(known), { look: "primary" })),
      button(["No, ", h("bdi", player.name), " is new"], closeSheet),
    ),
  );
}

/** Seats the name in the box, if there is one. Gives false if it was refused. */
export function seatTypedName(draft) {
  const typed = draft.typed.trim();
  if (!typed) return true;
  if (!seat(draft, typed)) return false;
  const player = draft.seats[draft.seats.length - 1];
  change(draft, { typed: "" });
  tap(() => lookUp(draft, player));
  return true;
}

function seatComputer(draft) {
  const taken = (name) =>
    isSeated(draft, name) || draft.known.players.some((player) => same(player.name, name));
  seat(
    draft,
    ROBOTS.find((name) => !taken(name)) || `Computer ${draft.seats.length + 1}`,
    app.catalogue.strengths[1].value,
  );
}

function chooseColour(draft, player) {
  const swap = (colour) => {
    draft.seats.filter((other) => other.colour === colour).forEach((other) => (other.colour = player.colour));
    player.colour = colour;
    closeSheet();
  };
  openSheet(`A colour for ${player.name}`, () => palette(player, swap));
}

function strength(player) {
  return h(
    "select",
    {
      "aria-label": `How well ${player.name} plays`,
      value: player.computer,
      onchange: (event) => change(player, { computer: event.target.value }),
    },
    app.catalogue.strengths.map(({ value, label }) => h("option", { value }, label)),
  );
}

function seatRow(draft, player, place) {
  const { seats } = draft;
  const moveUp = () => {
    seats.splice(place, 1);
    seats.splice(place ? place - 1 : seats.length, 0, player);
    redraw();
  };
  const leave = () => change(draft, { seats: seats.filter((other) => other !== player) });
  return h(
    "li.seat",
    { key: player.name },
    h(
      "button.seat-chip",
      {
        type: "button",
        "aria-label": `Colour of ${player.name}`,
        onclick: () => chooseColour(draft, player),
      },
      chip(player),
    ),
    h("bdi", player.name),
    player.computer
      ? strength(player)
      : button("Hints", () => change(player, { hints: !player.hints }), {
          icon: player.hints ? "check" : "bulb",
          "aria-pressed": player.hints,
          "aria-label": `Hints for ${player.name}`,
        }),
    iconButton(place ? "up" : "down", `Move ${player.name} ${place ? "up" : "to the end"}`, moveUp, {
      disabled: seats.length < 2,
    }),
    iconButton("close", `Remove ${player.name}`, leave),
  );
}

export function seatsCard(draft) {
  const others = draft.known.players.filter((player) => !isSeated(draft, player.name));
  return h(
    "section.card.stack",
    h("h2", "Who is playing?"),
    draft.seats.length
      ? h(
          "ol.seats",
          draft.seats.map((player, place) => seatRow(draft, player, place)),
        )
      : h("p.soft", "Add the players in the order they sit."),
    others.length > 0 &&
      h(
        "div.row",
        others.map((player) =>
          h(
            "button.button.known",
            {
              key: player.id,
              type: "button",
              "aria-label": `Add ${player.name}`,
              onclick: () => seat(draft, player.name),
            },
            named(player),
            icon("add"),
          ),
        ),
      ),
    form(
      () => seatTypedName(draft),
      textBox("player", draft, "typed", {
        placeholder: "A new player’s name",
        "aria-label": "A new player’s name",
        autocapitalize: "words",
      }),
      button("Add", null, { type: "submit", icon: "add", "data-repeats": "" }),
    ),
    refusalOf("player"),
    button("Add a computer player", () => seatComputer(draft), { icon: "robot" }),
  );
}
