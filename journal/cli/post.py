"""journal post."""

import os

import click

from journal.cli.base import command
from journal.cli.output import show, show_json
from journal.cli.settings import Settings
from journal.discord.post import post, recap_drafts
from journal.discord.webhook import VARIABLE, Webhook
from journal.errors import Refusal
from journal.events import PLAYERS
from journal.messages import say
from projections.recap.formats import as_file


@command("post", help="discord.post.help")
@click.option("--session", "number", metavar="S", type=int, help="recap.option.session")
@click.option("--dry-run", "is_trial", is_flag=True, help="discord.post.dry-run")
@click.option("--resend", is_flag=True, help="discord.post.resend")
def post_recap(settings: Settings, number: int | None, is_trial: bool, resend: bool) -> None:
    campaign = settings.campaign()
    if click.get_current_context().args:  # click would quote it, and it may well be the address
        raise Refusal("discord.post-takes-no-words")
    if is_trial:
        _show_drafts(settings, number)
        return
    if settings.player not in (None, PLAYERS):
        raise Refusal("web.not-allowed")
    done = post(campaign, number, Webhook(os.environ.get(VARIABLE, "")), resend)
    for posted in done:
        told, *warnings = (line.say(settings.lang) for line in posted.lines())
        if not settings.json:
            show(told)
            for warning in warnings:
                show(warning, error=True, colour="yellow")
    if settings.json:
        asked, *others = (posted.as_json(settings.lang) for posted in done)
        show_json(asked | {"others": others})


def _show_drafts(settings: Settings, number: int | None) -> None:
    view = settings.campaign().view(PLAYERS)
    session = view.session(number)
    drafts = recap_drafts(settings.campaign(), view, session)
    shown = [(one.text, one.picture) for one in drafts]
    if settings.json:
        found = [{"content": text, "picture": one and one.name} for text, one in shown]
        show_json({"session": session.number, "dry_run": True, "messages": found})
        return
    texts = [f"{text}\n[{one.name}]".strip() if one else text for text, one in shown]
    show(as_file(texts, view.lang))
    show(say(view.lang, "discord.post.not-sent"), error=True)


post_recap.allow_extra_args = True
COMMAND = post_recap
