// Reading a stored game.

const DATES = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export function when(time) {
  return DATES.format(new Date(time));
}

export function playersOf(record) {
  return record.players.map((name, seat) => ({ name, seat, colour: record.colours[seat] }));
}
