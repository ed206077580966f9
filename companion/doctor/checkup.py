"""Every check in turn, with the one that needs a finger last."""

from collections.abc import Callable, Iterator
from pathlib import Path

from companion.doctor import Finding, Level, camera, machine
from companion.doctor.buttons import ButtonCheck
from companion.doctor.table import NoAnswerError, find_table
from companion.settings import Settings
from vision.reader import Reader


def checkup(
    settings: Settings, wait: float, say: Callable[[str], None], refocus: bool, picture: Path | None
) -> Iterator[Finding]:
    table, finding = find_table(settings.server)
    yield finding
    reader, buttons = Reader(), ButtonCheck(settings, wait, say)
    try:
        finding, image = camera.look_through(table, refocus) if table else camera.look(settings, refocus)
        yield finding
        if image is not None:
            yield from camera.check_picture(reader, image, picture)
        yield camera.check_speed(reader)

        report = table.report() if table else {"data_dir": settings.storage.folder}
        yield machine.check_storage(Path(report["data_dir"]), in_use=table is not None)
        if notice := report.get("storage"):
            yield Finding("storage", Level.NOTE, str(notice))
        yield machine.check_clock()
        yield machine.check_network(settings.server)
        yield from machine.check_power()
        yield from buttons.through(table) if table else buttons.on_the_pins()
    except NoAnswerError as error:
        yield Finding("table", Level.FAULT, str(error))
