"""Score cards as data: a card, its file, and the one game that plays any card."""
