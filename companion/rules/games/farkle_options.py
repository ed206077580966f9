"""The house rules of Farkle and Greed, and the rule sheet that they make."""

from collections.abc import Mapping
from typing import Any

from companion.rules.options import Option, choice, flag, number
from companion.rules.words import many_dice

MULTIPLES = {
    "none": "Nothing extra",
    "double": "Each extra die doubles the score",
    "flat": "Twice the score for three",
    "add": "Each extra die adds the score for three",
    "fixed": "1000, 2000 and 3000",
}
MULTIPLES_RULES = {
    "none": "There is no extra score for four, five or six of a kind.",
    "double": "Each die after three of a kind doubles the score: four 2s are 400, and five 2s are 800.",
    "flat": "Four, five or six of a kind score twice as much as three: four 2s are 400, and so are five.",
    "add": "Each die after three of a kind adds that score again: four 2s are 400, and five 2s are 600.",
    "fixed": "Four of a kind score 1000, five of a kind 2000, and six of a kind 3000.",
}
FIVE_DICE_RULES = {
    "low-straight": "A low straight (1 2 3 4 5) scores {}.",
    "high-straight": "A high straight (2 3 4 5 6) scores {}.",
}
SIX_DICE_RULES = {
    "straight": "A straight (1 2 3 4 5 6) scores {}.",
    "three-pairs": "Three different pairs score {}.",
    "four-and-pair": "Four of a kind with a pair scores {}.",
    "two-triples": "Two triples, such as 2 2 2 6 6 6, score {}.",
}
BANK_RULES = {
    "opening": "To get started, you need {} or more in one turn.",
    "least-bank": "You may never bank less than {}.",
    "three-busts": "If you bust three times in a row, {} comes off your total.",
}
FINISHES = {
    "first": "The first to the target wins",
    "final-round": "Everyone else gets a last turn",
    "exact": "Hit it exactly, then everyone else gets a last turn",
    "exact-first": "The first to hit it exactly wins",
}
_EXACTLY = "You must finish on exactly {0}, so you may not keep dice that would take you past it."
FINISH_RULES = {
    "first": "The first player to reach {0} or more wins.",
    "final-round": "When someone reaches {0} or more, everyone else gets a last turn. The top score wins.",
    "exact": f"{_EXACTLY} When someone gets there, everyone else gets one last turn. All who get there win.",
    "exact-first": f"{_EXACTLY} The first player to get there wins.",
}


def _points(name: str, label: str, help: str, default: int = 0, least: int = 0) -> Option:
    return number(name, label, help, default, least, 100_000, 50)


OPTIONS = (
    number("target", "Target", "The score you are playing to.", 10_000, 1, 1_000_000, 500),
    choice("finish", "How it ends", "What happens when someone reaches the target.", "first", FINISHES),
    _points("opening", "Points to start", "Your first bank must be at least this much. 0 turns this off."),
    _points("least-bank", "Smallest bank", "Every bank must be at least this much. 0 turns this off."),
    number("dice", "Dice", "How many dice you play with.", 6, 5, 6),
    _points("three-ones", "Three 1s", "Points for three 1s. Many families play 300.", 1000, 1),
    choice("multiples", "Four or more alike", "What four, five or six of a kind score.", "none", MULTIPLES),
    _points("straight", "Straight", "Points for 1 2 3 4 5 6. 0 turns this off."),
    _points("low-straight", "Low straight", "Points for 1 2 3 4 5. 0 turns this off."),
    _points("high-straight", "High straight", "Points for 2 3 4 5 6. 0 turns this off."),
    _points("three-pairs", "Three pairs", "Points for three different pairs. 0 turns this off."),
    _points("four-and-pair", "Four and a pair", "Points for four of a kind with a pair. 0 turns this off."),
    _points("two-triples", "Two triples", "Points for two sets of three of a kind. 0 turns this off."),
    _points("three-busts", "Three busts in a row", "Points you lose on the third bust. 0 turns this off."),
    flag("keep-all", "Keep all that score", "You must take the most points you can from every roll."),
    flag(
        "roll-hot",
        "Hot dice must roll",
        "When all the dice have scored, you must roll again before you bank.",
    ),
)


def rules_under(options: Mapping[str, Any]) -> tuple[str, ...]:
    def those_in_play(rules: Mapping[str, str]) -> list[str]:
        return [rule.format(options[name]) for name, rule in rules.items() if options[name]]

    dice = many_dice(options["dice"])
    keep = "the dice that give you the most points" if options["keep-all"] else "one or more that score"
    scores = [
        f"A 1 scores 100 and a 5 scores 50. Three 1s score {options['three-ones']}. Three of any other "
        "number score 100 times that number, so three 4s are 400.",
        MULTIPLES_RULES[options["multiples"]],
        *those_in_play(FIVE_DICE_RULES | (SIX_DICE_RULES if options["dice"] == 6 else {})),
    ]
    hot = (
        "you must roll them all again before you bank"
        if options["roll-hot"]
        else "you may roll them all again"
    )
    return (
        f"Roll {dice} and keep {keep}. Then bank your points, or risk them and roll the other dice. "
        "If a roll has nothing you can keep, you are bust and lose this turn's points.",
        " ".join(scores),
        "Dice only score together if they come in the same roll, and every die you keep must score. You "
        "always get the most that they can make. "
        "If you bank straight after a roll, its best dice are kept for you.",
        f"Keep all {dice} and you have hot dice: {hot}, and keep adding to your turn.",
        *those_in_play(BANK_RULES),
        FINISH_RULES[options["finish"]].format(options["target"]),
    )
