"""Events that change the pages. Of their prose, the state keeps only which entries hold it."""

from journal.events import PLAYERS, Event, on, page_of
from journal.events import world as kinds
from journal.table.state import Page, State
from journal.text import fold


def _page(state: State, id: str) -> Page:
    """A nameless one keeps what an audience learns of a page before it learns of the page."""
    return state.find_page(id) or state.pages.get(id) or Page(id)


def _name(state: State, page: Page, name: str) -> None:
    state.put_page(page._replace(name=name))
    state.page_names = {**state.page_names, fold(name): page.id}


def _of_kind(page: Page, kind: str) -> Page:
    return page._replace(kind=kind, state=page.state or kinds.OPEN if kind in kinds.QUESTS else "")


def _keep_prose(state: State, event: Event) -> None:
    page = _page(state, page_of(event) or "")
    if event["entry"] not in page.entries:
        state.put_page(page._replace(entries=[*page.entries, event["entry"]]))


def _create(state: State, event: kinds.PageCreated) -> None:
    entries = [event["entry"]] if "description" in event else []
    _name(state, _of_kind(Page(event["page"], entries=entries), event["kind"]), event["name"])


def _reveal(state: State, event: kinds.PageRevealed) -> None:
    page = _page(state, event["page"])
    if not page.name:
        page = _of_kind(page._replace(state=event.get("state", page.state)), event["kind"])
    _name(state, page._replace(prepared=False), event["name"])
    if "description" in event:
        _keep_prose(state, event)


def _rename(state: State, event: kinds.PageRenamed | kinds.PageMasked) -> None:
    if page := state.find_page(event["page"]):
        _name(state, page, event["name"])


def _class(state: State, event: kinds.PageClassed) -> None:
    state.put_page(_of_kind(_page(state, event["page"]), event["kind"]))


def _with_secret(page: Page, event: Event) -> Page:
    if event["audience"] == PLAYERS or event["entry"] in page.secrets:
        return page
    return page._replace(secrets=[*page.secrets, event["entry"]])


def _nickname(state: State, event: kinds.PageNicknamed) -> None:
    page, name = _page(state, event["page"]), event["name"]
    others = {old: given for old, given in page.aka.items() if fold(old) != fold(name)}
    state.put_page(_with_secret(page._replace(aka=others | {name: event["entry"]}), event))
    state.page_names = {**state.page_names, fold(name): page.id}


def _merge(state: State, event: kinds.PageMerged) -> None:
    gone, kept = state.find_page(event["page"]), state.bearer(event["into"])
    if gone and kept and gone.id != kept.id:
        state.put_page(
            _with_secret(gone._replace(merged_into=kept.id, merge=event["entry"]), event)
        )


def _is_place(state: State, id: str) -> bool:
    page = state.find_page(id)
    return page is not None and page.kind == kinds.PLACE


def _leave(state: State, event: kinds.Membership) -> None:
    """Whatever was merged into either of the two goes with it."""
    member = state.bearer(event.get("who") or event.get("member"))
    left = state.find_page(event["page"])
    if member and left:
        state.within = {
            id: [one for one in parents if state.find_page(one) != left]
            if state.bearer(id) == member
            else parents
            for id, parents in state.within.items()
        }


def _join(state: State, event: kinds.PageJoined) -> None:
    member, parent = event.get("who") or event.get("member") or "", event["page"]
    moves = _is_place(state, parent)
    others = (one for one in state.within.get(member, ()) if one != parent)
    kept = [one for one in others if not (moves and _is_place(state, one))]
    state.within = {**state.within, member: [*kept, parent]}


def _close(state: State, event: kinds.QuestClosed | kinds.QuestReopened) -> None:
    reached = str(event.get("state", kinds.OPEN))
    state.put_page(_page(state, event["page"])._replace(state=reached))
    _keep_prose(state, event)


OF_PAGES = dict(
    [
        on(kinds.PageCreated, _create),
        on(kinds.PageDescribed, _keep_prose),
        on(kinds.PageImported, _keep_prose),
        on(kinds.PageClassed, _class),
        on(kinds.PageNicknamed, _nickname),
        on(kinds.PageRenamed, _rename),
        on(kinds.PageMasked, _rename),
        on(kinds.PageMerged, _merge),
        on(kinds.PageRevealed, _reveal),
        on(kinds.PageJoined, _join),
        on(kinds.PageLeft, _leave),
        on(kinds.QuestAdvanced, _keep_prose),
        on(kinds.QuestClosed, _close),
        on(kinds.QuestReopened, _close),
    ]
)
