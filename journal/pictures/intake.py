"""The pictures that one line asks for, held until its entry is stored."""

from collections.abc import Mapping
from pathlib import Path

from journal.errors import Refusal
from journal.pictures import Prepared, prepare_file


class Intake:
    """`given` are pictures at hand, by the name that `file=` calls them. Others are in `folder`."""

    def __init__(self, folder: Path | None, given: Mapping[str, Prepared] | None = None) -> None:
        self._folder, self._given = folder, given or {}
        self._read: dict[tuple[str, int], Prepared] = {}  # a line may be decided several times

    def __call__(self, name: str, side: int) -> Prepared:
        if name in self._given:
            return self._given[name]
        if self._folder is None:
            raise Refusal("pictures.no-files")
        if (name, side) not in self._read:
            from journal.pictures.paths import locate

            self._read[name, side] = prepare_file(locate(self._folder, name), side)
        return self._read[name, side]

    def held(self) -> list[Prepared]:
        return [*self._given.values(), *self._read.values()]
