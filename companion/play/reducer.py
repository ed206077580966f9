"""The one way in: a state and a command give the next state and its events."""

from dataclasses import dataclass, replace
from itertools import pairwise

from companion.play import buttons, moves, photos, scoring, throws
from companion.play import commands as c
from companion.play.events import Announcement, Event, LogChanged
from companion.play.game_record import common_length
from companion.play.messages import Message, Say, TableRefusal, message_of
from companion.play.pending_roll import picture_of
from companion.play.state import CameraInput, TableState
from companion.rules import Refused
from vision.tray import Area, State, Throw, Tray

SMALLEST_AREA = 0.01  # of the picture


@dataclass(frozen=True)
class Step:
    command: c.Command
    state: TableState
    events: tuple[Event, ...]
    refusal: Message | None = None

    @property
    def announcements(self) -> list[Announcement]:
        return [event for event in self.events if isinstance(event, Announcement)]


def reduce(state: TableState, command: c.Command) -> Step:
    """A command that is refused changes nothing but the notice."""
    if isinstance(command, c.SuggestChoice):
        return Step(command, replace(state, suggested=command.move), ())
    refusal = None
    try:
        quiet = isinstance(command, c.TrayReport) and not command.tray.throw
        after = _apply(state if quiet else replace(state, notice=None), command)
    except Refused as refused:
        refusal = message_of(refused)
        after = state.say("refused", refusal)
    # A question that this very command also answered is not worth asking.
    asked = after.asked and after.asked.message
    events = [
        e
        for e in after.events
        if not isinstance(e, Announcement) or e.kind != "question" or e.message == asked
    ]
    moved_on = after.asked != state.asked
    if isinstance(command, c.LoadGame):
        moved_on = command.how != "restored"
    elif (old := state.record) and (new := after.record) and new is not old:
        after = replace(after, suggested=None)
        if not isinstance(command, c.SetSeats) and (new.entries, new.corrections) != (
            old.entries,
            old.corrections,
        ):
            events.append(LogChanged(old, new, common_length(old.entries, new.entries)))
            moved_on = True
        if after.secret:
            after = _with_no_picture(after)
    return Step(command, replace(after, version=state.version + moved_on, events=()), tuple(events), refusal)


def _apply(state: TableState, command: c.Command) -> TableState:
    match command:
        case c.TrayReport(tray):
            return state if state.secret else _take_report(state, tray)
        case c.TrayReading(throw):
            return _take_reading(state, throw)
        case c.CameraGap(over):
            blind = _take_report(state, Tray(state.camera.tray.time)).emit(command)
            return blind.say("notice", Say.MAY_HAVE_MISSED()) if over and blind.watching else blind
        case c.SetCamera(source):
            blind = _take_report(state, Tray(state.camera.tray.time)).emit(command)
            return replace(blind, camera=CameraInput(source, tray=blind.camera.tray), last_roll=None)
        case c.TakePhoto():
            return photos.take(state, command)
        case c.PressButton():
            return buttons.press(state, command)
        case c.MakeMove(move, source):
            return moves.make(state, state.game.read(move), source)
        case c.SelectChoice(choice):
            return moves.select(state, None if choice is None else state.game.read(choice))
        case c.GiveAnswer(index):
            return moves.answer(state, index, "tap")
        case c.SetFaces(faces):
            return moves.set_faces(state, faces)
        case c.Correct():
            return moves.correct(state, command)
        case c.SetSeats(seats):
            return moves.set_seats(state, seats)
        case c.LoadGame():
            return _load(state, command)
        case c.SetArea(area):
            if area and _share_of_picture(area) < SMALLEST_AREA:
                raise TableRefusal(Say.AREA_TOO_SMALL())
            return replace(state, camera=replace(state.camera, area=area)).emit(command)
        case c.ThrowDemoDice():
            if state.camera.source != "demo":
                raise TableRefusal(Say.NOT_THE_DEMO())
            if not throws.demo_roll_option(state):
                raise TableRefusal(Say.NOTHING_TO_THROW(prompt=state.game.prompt))
            return state.emit(command)
        case c.DeviceCommand():
            return state.emit(command)
        case c.AnnounceRefusal(message):
            return state.say("refused", message)
    raise TypeError(command)


def _load(state: TableState, command: c.LoadGame) -> TableState:
    """Nothing of the game before goes on."""
    loaded = _with_no_picture(TableState(command.record, camera=state.camera)).emit(command)
    if command.record and command.how != "restored":
        loaded = loaded.say("start", Say.STARTED(title=loaded.game.title, prompt=loaded.game.prompt))
    return scoring.ask_for_short_roll(loaded)


def _with_no_picture(state: TableState) -> TableState:
    camera = state.camera
    return replace(state, camera=CameraInput(camera.source, camera.area, Tray(camera.tray.time)))


def _take_report(before: TableState, tray: Tray) -> TableState:
    was, camera = before.camera.tray, replace(before.camera, tray=tray)
    if tray.state is State.ROLLING and was.state is not State.ROLLING:
        camera = replace(camera, rolling_since=tray.time)
    state = replace(before, camera=replace(camera, picture=picture_of(tray.throw)) if tray.throw else camera)
    if tray.trouble and tray.trouble != was.trouble and state.watching:
        state = state.emit(Announcement("notice", None, Say.TROUBLE(why=tray.trouble)))
    if tray.throw:
        state = throws.take_throw(state, tray.throw)
    elif state.question:
        state = throws.wait_for_dice(throws.look_again(state, tray))
    return buttons.act_on_early_presses(state, before)


def _take_reading(state: TableState, throw: Throw | None) -> TableState:
    camera = state.camera
    if camera.reading_for is not state.playing:
        raise TableRefusal(Say.READ_TOO_LATE())
    if throw is None:
        raise TableRefusal(Say.TROUBLE(why=camera.tray.trouble) if camera.tray.trouble else Say.NO_PICTURE())
    return throws.read_as_it_lies(replace(state, camera=replace(camera, picture=picture_of(throw))), throw)


def _share_of_picture(area: Area) -> float:
    return abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise((*area, area[0])))) / 2
