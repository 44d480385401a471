"""The routes that take and serve pictures."""

import pytest

from journal.pictures import MAX_BYTES
from journal.web.app import live_app
from tests.pictures.files import plain, prepared


def address(colour):
    return f"/pictures/{prepared(colour).hash}.webp"


def whole(response):
    return response.status_code, response.data, list(response.headers)


def test_a_picture_that_one_may_not_see_is_one_that_does_not_exist(table, host):
    table.play("picture file=red.png", "secret to=Ysa picture file=green.png")
    table.play("picture Orsk file=blue.png")
    server = host(table)
    with live_app(table.folder, "en", "players", "localhost", print) as read_only:
        readers = [
            (server.seat("gm"), ["red", "green", "blue"]),
            (server.seat("Ysa"), ["red", "green"]),
            (server.seat("Kor"), ["red"]),
            (server.browser(), ["red"]),
            (read_only.test_client(), ["red"]),
        ]
        for reader, theirs in readers:
            nothing = whole(reader.get(address("pink")))
            assert nothing[0] == 404
            for colour in ("red", "green", "blue"):
                plainly = reader.get(address(colour))
                again = reader.get(address(colour), headers={"If-None-Match": "*"})
                if colour in theirs:
                    assert (plainly.data, plainly.mimetype) == (prepared(colour).data, "image/webp")
                    assert again.status_code == 304
                else:
                    assert whole(plainly) == whole(again) == nothing
        table.play("hide 5")
        assert [reader.get(address("red")).status_code for reader, _ in readers] == [200] + [
            404
        ] * 4


def test_the_gm_uploads_a_picture_once(table, host, seen):
    gm = host(table).seat("gm")
    query = {"of": "c1", "caption": "young : bold", "name": "traitor.png", "key": "k"}
    answers = [gm.post("/api/pictures", query_string=query, data=plain("red")).json for _ in "ab"]
    assert answers[0] == answers[1] and answers[0]["echo"] == ["#5 Picture of Ysa · young : bold"]
    assert seen(table) == ["red"] and "traitor" not in str(list(table.campaign.entries()))
    kept = gm.post("/api/pictures?secrecy=prep", data=plain("blue")).json
    assert seen(table) == ["red"]
    gm.play(kept["show"])
    assert seen(table) == ["red", "blue"]


@pytest.mark.parametrize(
    ("seat", "path", "size", "expected"),
    [
        ("Ysa", "/api/pictures", 0, (403, "not-allowed")),
        (None, "/api/pictures", 0, (401, "no-key")),
        ("gm", "/api/pictures?of=c99", 0, (422, "unknown-subject")),
        ("gm", "/api/pictures?secrecy=yes", 0, (400, "malformed-field")),
        ("gm", "/api/pictures", 300_000, (422, "not-a-picture")),
        ("gm", "/api/pictures", MAX_BYTES + 1, (413, "file-too-large")),
        ("gm", "/api/play", 300_000, (413, "too-large")),
    ],
)
def test_an_upload_is_refused(table, host, seat, path, size, expected):
    server = host(table)
    client = server.seat(seat) if seat else server.browser()
    answer = client.post(path, data=bytes(size) or plain("red"))
    assert (answer.status_code, answer.json["error"]["code"]) == expected
    assert table.view().head == 4


def test_no_line_reads_a_file_through_the_server(table, host, tmp_path):
    answer = host(table).seat("gm").play(f"picture file={tmp_path / 'red.png'}")
    assert answer.json["error"]["code"] == "no-files"
