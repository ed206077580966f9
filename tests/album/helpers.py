"""Dice that the table has to ask about."""

from vision.reading import Why


def doubt_every_face(monkeypatch):
    monkeypatch.setattr("vision.reader.evidence.Evidence.doubt", Why.FACE)


def asks_about(scene, face):
    """Throws this face, and agrees with the table's guess if it asks."""
    scene.scoop()
    scene.throw(face, rest=1.0)
    asked = scene.question is not None
    if asked:
        scene.press("bank")
    return asked
