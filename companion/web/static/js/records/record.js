// Reading a stored game.

const DAYS = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", year: "numeric" });
const DATES = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  year: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** An imported game may have a day and no time. */
export function when(time) {
  return time.includes("T") ? DATES.format(new Date(time)) : DAYS.format(new Date(`${time}T12:00`));
}

export function playersOf(record) {
  return record.players.map((name, seat) => ({
    name,
    seat,
    colour: record.colours[seat],
    computer: record.computers[seat],
  }));
}
