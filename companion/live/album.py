"""The table's album, kept in step with its file. Only the writer's thread calls this."""

from pathlib import Path

from companion.scorekeeper import Scorekeeper
from companion.store import StorageError, album


class SavedAlbum:
    """The demo's dice are nobody's, so a demo neither reads the file nor adds to it."""

    def __init__(self, folder: Path, keeper: Scorekeeper) -> None:
        self.trouble: str | None = None
        self._folder, self._keeper = folder, keeper
        self._demo = keeper.table.source == "demo"

    def load(self) -> None:
        if not self._demo:
            self._keeper.restore_album(album.load(self._folder))

    def save(self) -> None:
        """Writes only if something worth keeping has changed. A failure is tried again the next time."""
        learnt = self._keeper.album
        if self._demo or not learnt.unsaved:
            return
        try:
            album.save(self._folder, learnt.known)
            learnt.unsaved, self.trouble = False, None
        except StorageError as error:
            self.trouble = f"What the table has learnt of your dice is not saved. {error}"

    def forget(self) -> None:
        album.delete(self._folder)
        self._keeper.restore_album(())
        self.trouble = None
