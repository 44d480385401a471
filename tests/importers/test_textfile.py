import random
import unicodedata

import pytest

from journal import textfile
from journal.errors import Refusal

TEXT = "pj Noé\nnote « L’ÉTÉ» coûte 5 €\n"


def refusal(read, source):
    with pytest.raises(Refusal) as caught:
        read(source)
    return caught.value


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_reads_the_same(encoding, end):
    assert textfile.decode(TEXT.replace("\n", end).encode(encoding)) == TEXT


def test_accents_typed_on_a_mac_are_composed():
    assert textfile.decode(unicodedata.normalize("NFD", TEXT).encode()) == TEXT


def test_a_line_added_by_another_editor_spoils_nothing():
    assert textfile.decode("pj Noé\n".encode() + "pj Léa\n".encode("cp1252")) == "pj Noé\npj Léa\n"


@pytest.mark.parametrize("junk", [random.Random(1).randbytes(2000), bytes(100)], ids=len)
def test_binary_data_is_refused(junk):
    assert refusal(textfile.decode, junk).code == "not-text"


def test_a_path_that_is_no_file_is_named(tmp_path):
    assert refusal(textfile.read_text, tmp_path).code == "is-a-folder"
    assert "soir.txt" in refusal(textfile.read_text, tmp_path / "soir.txt").message


def test_a_huge_file_is_refused_before_it_is_read(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(500_000_001)
    assert "500 MB" in refusal(textfile.read_text, tmp_path / "huge").message
