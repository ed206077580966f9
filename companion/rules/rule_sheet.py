"""A game's rule sheet: all that is known of it before anybody plays."""

from collections.abc import Mapping
from typing import Any, ClassVar

from companion.rules.moves import Faces
from companion.rules.options import Option, choice, read_option
from companion.rules.words import Refused


class RuleSheet:
    # What a game says about itself
    name: ClassVar[str]
    title: ClassVar[str]
    other_names: ClassVar[tuple[str, ...]] = ()
    family: ClassVar[str] = "More games"  # its heading in the catalogue
    emblem: ClassVar[Faces] = (5,)  # the dice on its card there
    blurb: ClassVar[str]  # true under any options
    own_options: ClassVar[tuple[Option, ...]] = ()
    min_players: ClassVar[int] = 2
    accepts: ClassVar[tuple[str, ...]] = ()  # the kinds of move besides roll, undo and the changes of seat
    own_card: ClassVar[str] = ""  # the text of a household's own card, which goes wherever its game goes
    pool: int = 1  # the dice of a turn's first roll
    first: ClassVar[str] = "seat"  # the default of the option of that name
    ranks_everybody: ClassVar[bool] = False  # the opening rolls give the whole turn order
    score_unit: ClassVar[str] = "points"
    turn_unit: ClassVar[str] = "points"
    lowest_wins: bool = False
    endless: bool = False  # no roll can end the game
    last_one_in_wins: ClassVar[bool] = False
    out_word: ClassVar[str] = "out"
    bust_word: ClassVar[str] = "bust"

    # What the table must know about how its dice are handled
    rechoose: ClassVar[bool] = False  # kept dice come loose again after each roll
    scoop_takes_best: ClassVar[bool] = False  # a keep known only by its size is the best of that size
    roll_in_parts: bool = False  # a player may hold more dice than one throw takes
    any_number: bool = False  # a roll may have any number of dice, and `dice_due` is only a guess

    # Each of these two is a plain attribute, or a property where the options change it.

    @property
    def needs(self) -> str:
        """What to put on the table."""
        raise NotImplementedError

    @property
    def rules(self) -> tuple[str, ...]:
        """The rules in force, a paragraph each. Who starts is said for every game by `describe`."""
        raise NotImplementedError

    @classmethod
    def check_options(cls, options: Mapping[str, Any]) -> None:
        """Refuse values that are each in range but together make the game unplayable or endless.

        Raise `cls.option(name).refused(why)`, so that the page can mark the field.
        """

    @classmethod
    def option(cls, name: str) -> Option:
        return next(option for option in cls.all_options() if option.name == name)

    @classmethod
    def all_options(cls) -> tuple[Option, ...]:
        ways = {"seat": "The first player", "roll": "The highest roll"}
        help = "The first player in the list, or whoever rolls highest with one die."
        starter = choice("first", "Who starts", help, cls.first, ways)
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
