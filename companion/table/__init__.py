"""From what the tray shows, and from presses and taps, to moves and questions.

Pure: no input or output, and no clock but the times handed in. It knows no game by name.
"""

from companion.table.inputs import Choose, Faces, Fence, Input, Load, Play, Push, Replace, Rest, Select
from companion.table.log import Change, Entry, Event, Source
from companion.table.table import Step, Table

__all__ = [
    "Change",
    "Choose",
    "Entry",
    "Event",
    "Faces",
    "Fence",
    "Input",
    "Load",
    "Play",
    "Push",
    "Replace",
    "Rest",
    "Select",
    "Source",
    "Step",
    "Table",
]
