"""One line that pins all history so far."""

import re
from typing import NamedTuple

from journal.campaign import Campaign
from journal.errors import Refusal

# One word with no colon or hash sign, so that neither a shell nor a chat makes anything of it.
_RECEIPT = re.compile("journal-([0-9a-f]{16})-([0-9]{1,15})-([0-9a-f]{64})")
_REMNANT = re.compile("journal-[0-9a-f]{6}[-0-9a-f]*|[0-9a-f]{24,}")


class Receipt(NamedTuple):
    campaign: str
    entry: int
    head: str

    def __str__(self) -> str:
        return f"journal-{self.campaign}-{self.entry}-{self.head}"


def current_receipt(campaign: Campaign) -> Receipt:
    head = campaign.stream.head()
    return Receipt(campaign.about.id, head.entry, head.hash.hex())


def receipt_at(campaign: Campaign, entry: int) -> Receipt:
    return Receipt(campaign.about.id, entry, campaign.stream.head(entry).hash.hex())


def receipt(campaign: Campaign) -> str:
    return str(current_receipt(campaign))


def read_receipts(text: str) -> list[Receipt]:
    """Every receipt in a pasted message, even one that a mail program wrapped.

    One cut short is refused even among whole ones, which would seem to vouch for it.
    """
    pasted = "".join(text.lower().split())
    found, remnant = _RECEIPT.findall(pasted), _REMNANT.search(_RECEIPT.sub(" ", pasted))
    if remnant or not found:
        misread = remnant[0] if remnant and found else text
        raise Refusal("evidence.not-a-receipt", text=misread[:120])
    return [Receipt(campaign, int(entry), head) for campaign, entry, head in found]
