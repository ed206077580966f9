"""A game's rule sheet: all that is known of it before anybody plays."""

from collections.abc import Mapping
from typing import Any, ClassVar

from companion.rules.moves import Faces
from companion.rules.options import Option, choice, read_option
from companion.rules.players import MAX_PLAYERS
from companion.rules.words import Refused


class RuleSheet:
    # What a game says about itself
    name: ClassVar[str]
    title: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    family: ClassVar[str] = "More games"  # its heading in the catalogue
    emblem: ClassVar[Faces] = (5,)  # the dice on its card there
    blurb: ClassVar[str]
    needs: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]
    own_options: ClassVar[tuple[Option, ...]] = ()
    min_players: ClassVar[int] = 2
    accepts: ClassVar[tuple[str, ...]] = ()  # the kinds of move besides roll and undo
    pool: ClassVar[int] = 1  # the dice of a turn's first roll
    first: ClassVar[str] = "seat"  # the default of the option of that name
    ranks_everybody: ClassVar[bool] = False  # the opening rolls give the whole turn order
    score_unit: ClassVar[str] = "points"
    turn_unit: ClassVar[str] = "points"
    out_word: ClassVar[str] = "out"

    # What the table must know about how its dice are handled
    rechoose: ClassVar[bool] = False  # kept dice come loose again after each roll
    scoop_takes_best: ClassVar[bool] = False  # a keep known only by its size is the best of that size
    roll_in_parts: ClassVar[bool] = False  # a player may hold more dice than one throw takes

    @classmethod
    def check_options(cls, options: Mapping[str, Any]) -> None:
        """Refuse values that are each in range but together make the game unplayable or endless."""

    @classmethod
    def all_options(cls) -> tuple[Option, ...]:
        roll = "Everyone rolls a die, for the whole turn order" if cls.ranks_everybody else "The highest die"
        help = "The first seat starts, or everyone rolls one die and those who tie roll again."
        starter = choice("first", "Who starts", help, cls.first, {"seat": "The first seat", "roll": roll})
        return (*cls.own_options, starter)

    @classmethod
    def read_options(cls, given: Mapping[str, object]) -> dict[str, Any]:
        """Every option's value: the given ones checked, the others at their default."""
        if not isinstance(given, Mapping):
            raise Refused("The options must be names with their values.")
        offered = cls.all_options()
        options = {option.name: option.default for option in offered}
        options.update(read_option(cls.title, offered, name, value) for name, value in given.items())
        cls.check_options(options)
        return options

    @classmethod
    def describe(cls) -> dict[str, Any]:
        return {
            "name": cls.name,
            "title": cls.title,
            "other_names": list(cls.other_names),
            "family": cls.family,
            "emblem": list(cls.emblem),
            "blurb": cls.blurb,
            "needs": cls.needs,
            "min_players": cls.min_players,
            "max_players": MAX_PLAYERS,
            "rules": list(cls.rules),
            "options": [option.describe() for option in cls.all_options()],
        }
