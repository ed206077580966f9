"""Everything the table remembers, in one SQLite database in the data folder."""


class StorageError(Exception):
    """The data folder cannot be used. The message gives the cause and the remedy."""


class NotFound(Exception):
    """There is no stored game, player or device of that id."""


class AlreadyThere(Exception):
    """To store this would replace or double something, so the user must say that it is meant."""
