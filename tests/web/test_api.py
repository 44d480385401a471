"""The API that scripts are written against."""

import json
import os
from itertools import product

import pytest

from journal.evidence.export import export_lines
from journal.hosting.pace import Pace
from journal.web.table_app import LARGEST_BODY
from tests.web.servers import knock


@pytest.fixture
def server(party, host):
    return host(party)


def failure(response):
    assert set(response.json["error"]) >= {"code", "message", "hint"}
    return response.status_code, response.json["error"]["code"]


def test_the_answers_are_those_of_the_command_line(party, server):
    party.play("whisper Ysa : a voice", "whisper Kor : a smell")
    for name in ("Ysa", "gm"):
        seat, flags = server.seat(name), ("--as", name, "--json")
        played = seat.play("roll Ysa 2d6", key="k").json
        printed = party.run("roll", "Ysa", "2d6", "--key", "k", *flags).json
        assert played | {"repeated": True} == printed
        assert seat.get("/api/status").json == party.run("status", *flags).json
        log = party.run("log", *flags).json_lines
        assert seat.get("/api/entries").json == log
        assert seat.get("/api/entries?first=6").json == [one for one in log if one["entry"] >= 6]
        assert seat.get("/api/entries?first=999").json == []


def test_a_command_of_the_terminal_is_not_taken_for_a_typo(server):
    for seat, line in product(map(server.seat, ("gm", "Ysa")), ("aide jet", "cherche Kor", "help")):
        assert failure(seat.play(line)) == (422, "terminal-command")


def test_a_long_history_is_sent_whole(party, server):
    with party.campaign.transaction():
        party.play(*(f"{'secret ' * (n % 7 == 0)}note n°{n}" for n in range(260)))
    assert server.seat("Kor").get("/api/entries").json == list(party.campaign.entries("Kor"))


def test_a_key_records_once_and_is_the_seats_own(party, server):
    ysa, kor, gm = map(server.seat, ("Ysa", "Kor", "gm"))
    first, again = (ysa.play("heal 1", key="tap") for _ in range(2))
    assert first.json == again.json and first.json["warnings"]
    assert [one.headers.get("Idempotent-Replayed") for one in (first, again)] == [None, "true"]
    assert server.seat("Ysa").play("heal 1", key="tap").json == first.json
    others = [kor.play("heal 1", key="tap"), gm.play("heal Ysa 1", key="tap")]
    others.append(gm.play("heal Kor 1", key="c2\ttap!"))
    assert [one.json["entry"] - first.json["entry"] for one in others] == [1, 2, 3]
    assert failure(ysa.play("heal 2", key="tap")) == (422, "key-reused")


def test_a_retried_undo_takes_back_one_line(party, server, host):
    ysa = server.seat("Ysa")
    ysa.play("wound 1"), ysa.play("wound 2")
    undone = ysa.play("undo", key="u").json
    restarted = host(party).seat("Ysa").post("/api/play?echo", json={"line": "undo", "key": "u"})
    assert restarted.json["events"] == undone["events"] and restarted.json["echo"]
    assert party["Ysa"]["hp"] == 9


@pytest.mark.parametrize(
    "body",
    [
        *(b"", b"{", b"[]", b'"note x"', b"{}", b'{"line": 3}', b'{"line": null}', b"\xff\xfe\xfd"),
        *(b'{"line": "note x", "key": 3}', b'{"line": "note x", "key": " "}', b"[" * 100_000),
        b'{"line": "note x", "key": "%s"}' % (b"k" * 201),
    ],
    ids=lambda body: repr(body[:30]),
)
def test_what_is_malformed_is_400(server, body):
    assert failure(server.seat("Ysa").post("/api/play", data=body))[0] == 400


def test_each_failure_has_its_status(party, server):
    ysa, before = server.seat("Ysa"), party.status()
    for first in ("x", "-1", "1.5", "٣", "9" * 30, "1&first=2"):
        assert failure(ysa.get(f"/api/entries?first={first}")) == (400, "malformed-field")
    for sent in ("", "Bearer", "Bearer wrong", "Bearer é", f"Basic {ysa.token}"):
        refused = server.browser().get("/api/status", headers={"Authorization": sent})
        assert failure(refused) == (401, "no-key") and refused.headers["WWW-Authenticate"]
    assert failure(server.browser().get(f"/api/status?key={ysa.token}")) == (401, "no-key")
    assert (
        failure(ysa.play("npc Chien")) == failure(ysa.play("roll Kor 1d6")) == (403, "not-allowed")
    )
    assert failure(ysa.play("note " + "x" * LARGEST_BODY)) == (413, "too-large")
    assert failure(ysa.play("note " + "x" * 20_000)) == (413, "line-too-long")
    assert failure(ysa.play("attack Personne 1d6")) == (422, "unknown-name")
    assert {ysa.play(line).status_code for line in ("", "note \0", "note \ud800")} == {422}
    assert failure(ysa.get("/api/nothing")) == (404, "not-found")
    assert failure(ysa.get("/api/play")) == (405, "wrong-method")
    assert party.status() == before


def test_not_even_the_gm_reads_a_file_through_it(party, server):
    assert failure(server.seat("gm").play(f'summary file="{__file__}"')) == (422, "no-files")


def test_a_seat_sends_a_burst_of_fifty_then_five_a_second(party, server):
    now = [0.0]
    server.room.table.lines.clock = lambda: now[0]
    ysa, tablet, before = server.seat("Ysa"), server.seat("Ysa"), party.status()["entry"]
    assert [ysa.play("note x").status_code for _ in range(51)] == [200] * 50 + [429]
    slowed = tablet.play("note x")
    assert failure(slowed) == (429, "too-fast") and slowed.headers["Retry-After"] == "1"
    assert party.status()["entry"] == before + 50
    assert (
        server.seat("Kor").play("note x").status_code == ysa.get("/api/status").status_code == 200
    )
    now[0] += 1
    assert [ysa.play("note x").status_code for _ in range(6)] == [200] * 5 + [429]


def test_the_gms_routes_are_the_gms(server):
    ysa, stranger = server.seat("Ysa"), server.browser()
    rules = [one for one in server.app.url_map.iter_rules() if one.rule.startswith("/api/")]
    gms = [one for one in rules if one.rule.split("/")[2] in ("seats", "campaigns", "publish")]
    assert len(gms) >= 9
    for rule in gms:
        method = "POST" if "POST" in rule.methods else "GET"
        answers = [one.open(rule.rule, method=method, json={}) for one in (ysa, stranger)]
        assert [one.status_code for one in answers] == [403, 401], rule


def test_with_no_seat_only_these_answer(server):
    answered = set()
    for rule in server.app.url_map.iter_rules():
        for method in rule.methods & {"GET", "POST"} if rule.rule.startswith("/api/") else ():
            path = rule.rule.replace("<int:entry>", "1")
            if server.browser().open(path, method=method, json={}).status_code != 401:
                answered.add(path.removeprefix("/api/"))
    assert answered == {"join", "leave", "news", "ping", "openapi.json"}


def test_a_preview_says_what_is_understood_and_stores_nothing(party, server):
    ysa, before = server.seat("Ysa"), party.campaign.stream.head()

    def preview(line):
        return ysa.post("/api/preview", json={"line": line})

    assert preview("a gar 1d20").json == {"understood": "attack Ysa Garde 1d20"}
    assert failure(preview("a zorg 1d20")) == (422, "unknown-name")
    assert failure(preview("reveal 4")) == failure(preview("wound Kor 1")) == (403, "not-allowed")
    assert party.campaign.stream.head() == before


def test_completion_odds_and_audits(party, server):
    ysa, gm, secret = server.seat("Ysa"), server.seat("gm"), party.play("secret roll 1d6").entry
    words = [one.post("/api/complete", json={"line": "attack Z"}).json for one in (ysa, gm)]
    assert [one["words"] for one in words] == [[], ["Zorglub"]]
    assert ysa.post("/api/odds", json={"line": "1d4 target=4"}).json["success"] == 0.25
    assert gm.get(f"/api/audit/{secret}").json == party.run("audit", secret, "--json").json
    assert failure(ysa.get(f"/api/audit/{secret}")) == (422, "unknown-entry")


def test_a_receipt_holds_until_history_is_rewritten(party, server, host, tmp_path):
    party.run("backup")
    ysa = server.seat("Ysa")
    ysa.play("roll 1d20")
    kept = ysa.get("/api/receipt").json
    party.play("secret note poison")
    assert ysa.get("/api/receipt").json == kept
    assert ysa.post("/api/receipt", json=kept).json == {"holds": True}

    party.folder = tmp_path / "rewound"
    party.folder.mkdir()
    next((server.room.table.folder / "backups").iterdir()).rename(party.folder / "journal.db")
    ysa = host(party).seat("Ysa")
    assert ysa.post("/api/receipt", json=kept).json == {"holds": False}
    ysa.play("roll 1d20")
    assert ysa.post("/api/receipt", json=kept).json == {"holds": False}


def test_the_evening_ends_with_a_backup_a_recap_and_a_site_that_hold_no_key(party, server):
    gm, ysa = server.seat("gm"), server.seat("Ysa")
    for line in ("note The hatch gives way.", "secret note Arsenic", "session end"):
        assert gm.play(line).status_code == 200
    recap = gm.get("/api/recap?format=md")
    assert "hatch" in recap.text and "Arsenic" not in recap.text
    assert recap.headers["Content-Disposition"] == "attachment; filename=session-1.md"
    assert ["Arsenic" in one.get("/api/recap?own").text for one in (gm, ysa)] == [True, False]
    assert failure(gm.get("/api/recap?session=9")) == (422, "unknown-session")
    assert gm.post("/api/publish").json["path"] == str(party.folder / "site")
    assert "hatch" in (party.folder / "site/session-1.html").read_text("utf-8")
    assert len(list((party.folder / "backups").iterdir())) == 1
    party.campaign.close()
    files = [path.read_bytes() for path in party.folder.rglob("*") if path.is_file()]
    assert not any(one.token.encode() in file for one in (gm, ysa) for file in files)


def test_seats_leave_no_trace_in_the_events(party, server):
    before = list(export_lines(party.campaign, "gm"))
    knock(server, name="Marc"), server.seat("Ysa")
    assert list(export_lines(party.campaign, "gm")) == before


def test_the_live_site_is_the_players_edition_and_no_file_is_served(party, server):
    party.play("note The hatch.", "secret note Arsenic")
    for client in (server.browser(), server.seat("gm")):
        page = client.get("/replay-1.html").text
        assert "hatch" in page and "Arsenic" not in page
        assert "Ysa" in client.get("/table.html").text
        assert {client.get(f"/{name}").status_code for name in ("seats.db", "journal.db")} == {404}


def test_a_fault_is_explained_to_the_gms_terminal_alone(party, host):
    faults = []
    ysa = host(party, report=faults.append).seat("Ysa")
    (party.folder / "seats.db").write_bytes(b"not a database" * 100)
    answer = ysa.play("note x")
    assert failure(answer) == (503, "unavailable") and party.folder.name not in json.dumps(
        answer.json
    )
    assert [fault.code for fault in faults] == ["seats"]
    (party.folder / "seats.db").unlink()
    assert failure(ysa.play("note x")) == (401, "no-key")


@pytest.mark.skipif(os.name != "posix", reason="moves an open file")
def test_only_the_gm_is_told_why_the_campaign_is_out_of_reach(party, host, tmp_path):
    server = host(party, report=lambda fault: None)
    ysa, gm = server.seat("Ysa"), server.seat("gm")
    (party.folder / "journal.db").rename(tmp_path / "moved.db")
    assert failure(ysa.play("note x")) == (503, "unavailable")
    assert failure(gm.play("note x")) == (503, "replaced")


def test_a_mark_moves_with_what_a_seat_sees_and_with_nothing_else(party, server):
    seats = {name: server.seat(name) for name in ("Ysa", "Kor", "gm")} | {"TV": server.browser()}

    def moved_by(line):
        before = {name: one.get("/api/news?wait=0").json for name, one in seats.items()}
        party.play(line)
        return {name for name, one in seats.items() if one.get("/api/news").json != before[name]}

    assert moved_by("note Open.") == set(seats)
    assert moved_by("secret note Arsenic") == moved_by("wound Zorglub 1") == {"gm"}
    assert moved_by("hide 7") == moved_by("set Garde hp=3") == {"gm"}
    assert moved_by("whisper Ysa : psst") == moved_by("hide 11") == {"gm", "Ysa"}
    assert moved_by("reveal 8 to=Kor") == moved_by("hide 8") == {"gm", "Kor"}
    assert moved_by("hide 6") == moved_by("reveal 6") == set(seats)


def test_letters_that_fold_to_spaces_or_to_nothing_make_no_fault(server):
    """A lone accent, such as ¨, is a space once its mark is gone."""
    server.room.table.lines = server.room.table.questions = Pace(10**6, 1)
    lines = ("{}", "a{}", "{} a", "Ysa {} 3", "roll {}", "gain item={}", "npc {}", 'set "{}"=1')
    for seat in map(server.seat, ("gm", "Ysa")):
        for letter, line in product("¨´\u0301\u00a0\u2028\u00ad½…ﷺ²", lines):
            for route in ("play", "preview", "complete", "odds"):
                answer = seat.post(f"/api/{route}", json={"line": line.format(letter)})
                assert answer.status_code in (200, 403, 422)
