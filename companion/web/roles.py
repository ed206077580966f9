"""The least role that each route needs. A route that is not listed here is for owners alone."""

from collections.abc import Callable

from flask import abort, current_app, g

from companion.store.devices import ROLES, Role

OPEN_TO_ALL = ("page", "static", "joining.join", "joining.ask", "joining.wait")

LEAST: dict[str, Role] = {
    "camera.crop": "watcher",
    "camera.still": "watcher",
    "coach.review": "watcher",
    "coach.verdict": "watcher",
    "events.events": "watcher",
    "events.happenings": "watcher",
    "events.state": "watcher",
    "history.export": "watcher",
    "history.listing": "watcher",
    "history.one": "watcher",
    "history.spreadsheet": "watcher",
    "joining.become_an_owner": "watcher",
    "players.everybody": "watcher",
    "players.player": "watcher",
    "players.ranked": "watcher",
    "start.catalogue": "watcher",
    "start.rule_sheet": "watcher",
    "start.rules_as_played": "watcher",
    "camera.advice": "player",
    "camera.dice": "player",
    "camera.misread": "player",
    "camera.photo": "player",
    "camera.picture": "player",
    "camera.refocus": "player",
    "camera.set_area": "player",
    "cameras.choose": "player",
    "cameras.frame": "player",
    "cameras.invite_a_phone": "player",
    "cameras.listed": "player",
    "cards.preview": "player",
    "cards.save": "player",
    "cards.to_edit": "player",
    "coach.hint": "player",
    "coach.hints": "player",
    "history.resume": "player",
    "play.answer": "player",
    "play.choices": "player",
    "play.correction": "player",
    "play.faces": "player",
    "play.move": "player",
    "play.press": "player",
    "play.preview": "player",
    "play.select": "player",
    "play.throw": "player",
    "play.undo_correction": "player",
    "players.edit": "player",
    "players.named": "player",
    "start.rematch": "player",
    "start.save_house_rules": "player",
    "start.setup": "player",
    "start.start": "player",
}
"""Where the body decides, the route itself asks for more, with `require`."""


def may(role: Role) -> bool:
    """Whether this request comes with that role, or a higher one."""
    return g.role in ROLES[ROLES.index(role) :]


def require(role: Role, to: str = "do that") -> None:
    if not may(role):
        who = "an owner" if role == "owner" else "a player or an owner"
        abort(403, f"Only {who} may {to}. You have joined as a {g.role}.")


def unchanged() -> Callable[[], bool]:
    """For a stream, which asks it before each write, and ends once its device has another role or none."""
    pairing, local, token, device = current_app.extensions["table"].pairing, g.local, g.token, g.device
    return lambda: local or pairing.device(token) == device
