"""What a family's own dice look like, learnt from the rolls that were scored."""

from vision.album.album import Album, KnownFace
from vision.album.portrait import Portrait

__all__ = ["Album", "KnownFace", "Portrait"]
