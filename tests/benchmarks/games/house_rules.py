"""The options that change how a game's dice are handled. Its defaults take their turn with these."""

HOUSE_RULES = {
    "farkle": [{"dice": 5, "low-straight": 500, "high-straight": 750}, {"roll-hot": True, "least-bank": 300}],
    "yatzy": [{"forced": True}],
    "maxi-yatzy": [{"forced": True}],
    "shut-the-box": [{"tiles": 12, "rounds": 3}, {"one-die": False, "rounds": 3}],
    "rolling-riches": [{"tokens": 3, "most-dice": 3}],
    "bluffers-dice": [{"loss": "one"}],
    "tally": [
        {"dice": 0},
        {"dice": 3, "pass": "bank", "points": "sum", "target": 200},
        {"dice": 0, "pass": "bank"},
        {"dice": 12},
    ],
}


def options_of(name, turn):
    every = [{}, *HOUSE_RULES.get(name, ())]
    return every[turn % len(every)]
