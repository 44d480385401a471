"""`journal post`, against a webhook on this computer."""

import json
import traceback
from types import SimpleNamespace

import pytest

from journal import Refusal
from journal.discord.post import post
from journal.discord.records import Records
from journal.discord.webhook import Webhook
from tests.discord.mock import DROP_AFTER, DROP_BEFORE, TOKEN
from tests.web.servers import InProcess

WORDS = ("Alpha", "Bravo", "Charlie")
NOTES = dict(zip(WORDS, (3, 4, 5), strict=True))


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr("journal.discord.webhook.time", SimpleNamespace(sleep=waits.append))
    return waits


@pytest.fixture
def table(table):
    """Its recap takes three messages, and the receipt a fourth."""
    table.play("pc Ysa hp=9", "session start : Snow")
    table.play(*(f"note {word}. {'It snows. ' * 140}" for word in WORDS))
    table.play("secret note Zorglub lurks.")
    return table


def story(mock):
    """The first word of each note, wherever it is, and the receipt."""
    return [word for text in mock.texts for word in (*WORDS, "journal-") if word in text]


def drafts(command, table):
    return [
        one["content"]
        for one in json.loads(command(table, "post", "--dry-run", "--json"))["messages"]
    ]


def test_the_players_recap_goes_once_with_a_receipt_that_holds(table, mock, command):
    assert command(table, "post", "--as", "gm") == "Session 1 on Discord: 4 messages sent.\n"
    assert story(mock) == [*WORDS, "journal-"] and "Zorglub" not in str(mock.messages)
    command(table, "verify", "--receipt", mock.texts[-1])
    table.play("secret note Another.")
    assert command(table, "post") == "Session 1 on Discord: nothing to change.\n"
    assert mock.requests == ["POST"] * 4


def test_a_dry_run_needs_no_webhook_and_leaves_no_trace(table, mock, command, monkeypatch):
    assert "Charlie" in command(table, "post", "--dry-run")
    monkeypatch.delenv("JOURNAL_DISCORD_WEBHOOK")
    assert len(drafts(command, table)) == 4
    assert mock.requests == [] and list(table.folder.glob("*discord*")) == []
    assert "JOURNAL_DISCORD_WEBHOOK" in command(table, "post", code=1)


def test_a_fix_edits_and_a_hide_deletes(table, mock, command):
    command(table, "post")
    ids = list(mock.messages)
    table.play(f"fix {NOTES['Bravo']} note Delta. {'It rains. ' * 140}")
    done = json.loads(command(table, "post", "--json"))
    assert (done["sent"], done["edited"], done["kept"]) == (0, 2, 2)
    assert list(mock.messages) == ids and "Delta" in mock.texts[1]
    table.play(f"hide {NOTES['Alpha']}")
    assert "1 message deleted" in command(table, "post")
    assert story(mock) == ["Charlie", "journal-"] and mock.texts == drafts(command, table)


def test_a_hide_reaches_an_earlier_session_and_play_does_not(table, mock, command):
    command(table, "post")
    table.play("session end", "session start", "note Later.", "note Oops.", "undo")
    assert "Session 1" not in command(table, "post")
    table.play(f"hide {NOTES['Bravo']}")
    assert "Session 1" in command(table, "post")
    assert "Bravo" not in str(mock.texts) and "Later" in str(mock.texts)


@pytest.mark.parametrize("options", [(), ("--session", 1)])
def test_a_session_that_is_taken_back_comes_down(new_table, mock, command, options):
    table = new_table()
    table.play("session start : Too soon")
    command(table, "post")
    table.play("undo")
    command(table, "post", *options)
    assert mock.texts == []


def test_pictures_follow_what_players_may_see(table, mock, command, add_picture):
    first = add_picture(table, "picture : The *map* @everyone", "red")
    door = add_picture(table, "prep picture : The door", "green")
    table.play("combat start", f"reveal {door}")
    add_picture(table, "secret picture : The lair", "blue")

    def sent():
        return [data for one in mock.messages.values() for data in one["files"].values()]

    command(table, "post")
    album = table.view("players").album
    assert len(sent()) == 2 and sent() == list(map(album.read, album.all))
    assert "@everyone" not in str(mock.texts) and "lair" not in str(mock.messages)
    table.play(f"hide {first}")
    command(table, "post")
    assert sent() == [album.read(album.all[1])] and "map" not in str(mock.messages)


def test_it_waits_as_long_as_it_is_asked(table, mock, command, waits):
    mock.fail(1, (429, {"retry_after": 2.5}), (429, None, {"Retry-After": "7"}))
    command(table, "post")
    assert [one for one in waits if one] == [2.5, 7] and story(mock) == [*WORDS, "journal-"]


def test_it_rests_when_its_allowance_is_spent(table, mock, command, waits):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "1.5"}
    mock.fail(0, (200, {"id": "1"}, spent))
    command(table, "post")
    assert waits == [0, 1.5, 0, 0]


@pytest.mark.parametrize(
    ("faults", "code"),
    [
        ([(500, None)] * 3, "failing"),
        ([(429, {"retry_after": 1336.57})], "rate-limited"),
        ([(429, {"retry_after": "soon"})] * 10, "rate-limited"),
        ([(404, {"code": 10015, "message": TOKEN})], "webhook-gone"),
        ([(400, {"code": 200000})], "rejected"),
        ([(302, None, {"Location": "/elsewhere"})], "rejected"),
        ([DROP_AFTER], "in-doubt"),
    ],
)
def test_an_interrupted_post_resumes_without_repeating(table, mock, command, faults, code):
    mock.fail(1, *faults)
    printed = command(table, "post", "--json", code=1)
    assert json.loads(printed)["error"]["code"] == code and TOKEN not in printed
    assert len(mock.requests) == 1 + len(faults)
    command(table, "post")
    assert mock.texts == drafts(command, table)


def test_one_failure_is_tried_again(table, mock, command):
    mock.fail(2, (500, None))
    command(table, "post")
    table.play(f"hide {NOTES['Alpha']}")
    mock.fail(0, DROP_AFTER, None, None, None, DROP_AFTER)  # an edit, and the deletion
    command(table, "post")
    assert mock.texts == drafts(command, table)


def test_a_connection_that_keeps_dropping_is_not_blamed_on_discord(table, mock, command):
    command(table, "post")
    table.play(f"hide {NOTES['Alpha']}")
    mock.fail(0, *[DROP_BEFORE] * 3)
    assert "keeps dropping" in command(table, "post", code=1)


def test_a_message_is_quoted_as_the_channel_shows_it(table, mock, command):
    mock.fail(0, DROP_BEFORE)
    printed = command(table, "post", code=1)
    assert "“Session 1" in printed and not {*"*#"} & {*printed}


@pytest.mark.parametrize("fault", [DROP_BEFORE, (504, None), (204, None)])
def test_a_message_that_never_arrived_is_sent_in_its_place_when_asked(table, mock, command, fault):
    mock.fail(1, fault)
    assert "“Bravo." in command(table, "post", code=1)
    assert "--resend" in command(table, "post")
    assert story(mock) == ["Alpha", "Charlie", "journal-"]
    command(table, "post", "--resend")
    assert mock.texts == drafts(command, table) and "--resend" not in command(table, "post")


def test_the_gm_is_told_of_a_hidden_message_that_cannot_be_reached(table, mock, command):
    mock.fail(1, DROP_AFTER)
    command(table, "post", code=1)
    table.play(f"hide {NOTES['Bravo']}")
    printed = command(table, "post")
    assert "“Bravo." in printed and "delete it by hand" in printed


def test_messages_deleted_by_hand_are_made_up_for(table, mock, command):
    command(table, "post")
    del mock.messages[list(mock.messages)[1]]
    command(table, "post", "--resend")
    assert mock.texts == drafts(command, table)


def test_a_forum_needs_a_thread(table, mock, command, monkeypatch):
    mock.thread = "7"
    assert "?thread_id=" in command(table, "post", code=1)
    monkeypatch.setenv("JOURNAL_DISCORD_WEBHOOK", f' "{mock.address}/?thread_id=7"\n')
    command(table, "post")
    table.play(f"hide {NOTES['Alpha']}")
    command(table, "post")
    assert story(mock) == ["Bravo", "Charlie", "journal-"]


@pytest.mark.parametrize(
    "start",
    [
        *(
            "http://example.org/",
            "http://127.0.0.1.example.org/",
            "ftp://localhost/",
            "file:///",
            "",
        ),
        *("https://discord.com/channels/1/", "https://a:b/", "https://[/", "https://x/é "),
    ],
)
def test_a_bad_address_is_refused_unquoted(start):
    with pytest.raises(Refusal, match="does not hold a webhook") as caught:
        Webhook(start + TOKEN)  # which connects to nothing
    assert TOKEN not in "".join(traceback.format_exception(caught.value))


def test_discords_own_addresses_are_one_webhook_on_a_current_version():
    forms = ("discord.com/api", "discordapp.com/api/v9", "canary.discord.com/api/v10")
    assert len({Webhook(f"https://{form}/webhooks/1/a").name for form in forms}) == 1


def test_the_address_is_kept_nowhere(table, mock, command):
    mock.fail(1, DROP_AFTER)
    printed = [table.run("post", code=1), table.run("post", mock.address, code=1)]
    assert [one for one in printed if TOKEN in one.out + one.err] == []
    mock.stop()
    with pytest.raises(Refusal, match="cannot be reached") as caught:
        post(table.campaign, None, Webhook(mock.address), resend=False)
    assert TOKEN not in "".join(traceback.format_exception(caught.value))
    assert TOKEN not in command(table, "export")
    assert not any(TOKEN.encode() in one.read_bytes() for one in table.folder.glob("*.*"))


def test_two_posts_at_once_do_not_both_send(table, mock, command):
    with Records(table.folder, "").alone("post", Refusal("discord.already-posting")):
        assert "being posted already" in command(table, "post", code=1)
    assert mock.requests == []


def test_only_the_gm_has_the_consoles_button(table, mock):
    table.play("session end")
    server = InProcess(table.folder)
    player, gm = server.seat("Ysa"), server.seat("gm")
    assert player.post("/api/post", json={"session": 1}).status_code == 403
    assert "/api/post" in gm.get("/ui/live").text and mock.requests == []
    answer = gm.post("/api/post", json={"session": 1})
    server.close()
    assert answer.json == {"said": ["Session 1 on Discord: 4 messages sent."]}
