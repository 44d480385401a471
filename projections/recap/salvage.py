"""A scene that cannot be told is told again, with a placeholder for each beat at fault."""

from dataclasses import replace
from functools import partial

from journal.view import View
from projections.mishaps import attempt
from projections.recap.beats import Battle, Beat, Piece, Remark, Stage
from projections.recap.model import Scene
from projections.recap.scenes import scene_of
from projections.recap.voice import Voice
from projections.recap.wording import tell


def salvaged_scene(voice: Voice, stage: Stage) -> Scene | None:
    try:
        return scene_of(voice, stage)
    except Exception:  # it comes back below, at the entry that causes it
        sound = replace(stage, beats=_sifted(voice.view, stage.beats))
    bare = replace(stage, beats=[unshown(stage.entry, stage.secret)])
    return attempt(stage.entry, partial(scene_of, voice, sound), partial(scene_of, voice, bare))


def unshown(entry: int, secret: bool) -> Remark:
    return Remark(entry=entry, secret=secret, key="unshown", values={})


def _sifted(view: View, pieces: list[Piece]) -> list[Piece]:
    return [
        attempt(one.entry, partial(_tried, view, one), partial(unshown, one.entry, one.secret))
        for one in pieces
    ]


def _tried(view: View, piece: Piece) -> Piece:
    if isinstance(piece, Battle):
        piece.beats = _sifted(view, piece.beats)
    elif isinstance(piece, Beat):
        tell(Voice(view), [piece], (), ())
    return piece
