"""Tiny logs in each format, written as the real programs write them."""

import base64
import html
import json
import zipfile
from pathlib import Path

FAULTS = Path(__file__).parent / "faults"
EVENING = 1_700_000_000_000  # 14 November 2023, 22:13 UTC
HOUR = 3_600_000
EXPORT = f"""[8/15/2026, 6:55:09 PM] Ysa
Je fouille
la cale.
{"-" * 27}
[8/15/2026, 6:56:00 PM] Kor
15
1d6 + 2d8 + 3 = 5 + 7 + 3 = 15
"""


def term(sides, *faces, dropped=(), kind="Die", **more):
    results = [{"result": face, "active": at not in dropped} for at, face in enumerate(faces)]
    return {"class": kind, "number": len(faces), "faces": sides, "results": results, **more}


def plus(number, operator="+"):
    return {"class": "OperatorTerm", "operator": operator}, {
        "class": "NumericTerm",
        "number": number,
    }


def roll(formula, total, *terms, **more):
    return {"class": "Roll", "formula": formula, "terms": list(terms), "total": total, **more}


def message(id, alias="Ysa", *rolls, at=0, **more):
    return {
        "_id": id,
        "timestamp": EVENING + at,
        "speaker": {"alias": alias},
        "content": "",
        "whisper": [],
        "rolls": [json.dumps(one) for one in rolls],
        **more,
    }


def drawn(formula, total, sides, *faces):
    dice = "".join(f'<li class="roll die d{sides}">{face}</li>' for face in faces)
    return (
        f'<div class="dice-roll"><div class="dice-formula">{formula}</div>'
        f'<ol class="dice-rolls">{dice}</ol><h4 class="dice-total">{total}</h4></div>'
    )


def nedb(*documents):
    return "".join(json.dumps(document) + "\n" for document in documents)


def msgdata(**messages):
    encoded = base64.b64encode(json.dumps([messages]).encode()).decode()
    return f'<html><script>var msgdata = "{encoded}";</script></html>'


def rendered(id, body, kind="general", by=None):
    name = f'<span class="tstamp">9:33PM</span><span class="by">{by}:</span>' if by else ""
    return f'<div class="message {kind}" data-messageid="-NrRJeFc{id}">{name}{body}</div>\n'


def block(formula, total, sides, *faces, dropped=()):
    dice = "".join(
        f'<div class="diceroll d{sides} {"dropped" * (at in dropped)}">'
        f'<div class="dicon"><div class="didroll">{face}</div></div></div>'
        for at, face in enumerate(faces)
    )
    return (
        f'<div class="formula">rolling {formula}</div><div class="formula formattedformula">'
        f'<div class="dicegrouping">({dice})</div></div><strong>=</strong>'
        f'<div class="rolled">{total}</div>'
    )


def inline(formula, total, *groups):
    worked = "+".join(
        "(" + "+".join(f'<span class="basicdiceroll">{face}</span>' for face in group) + ")"
        for group in groups
    )
    title = html.escape(f"Rolling {formula} = {worked}")
    return f'<span class="inlinerollresult" title="{title}">{total}</span>'


def write_ods(path, **tabs):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string" office:string-value="{value}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in tabs.items()
    )
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")


def write_xlsx(path, **tabs):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    sheets = links = ""
    with zipfile.ZipFile(path, "w") as book:
        for at, (name, rows) in enumerate(tabs.items(), 1):
            sheets += f'<sheet name="{name}" sheetId="{at}" r:id="r{at}"/>'
            links += (
                f'<Relationship Id="r{at}" Type="{kind}/worksheet" Target="worksheets/{at}.xml"/>'
            )
            data = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
            book.writestr(
                f"xl/worksheets/{at}.xml", f"<worksheet><sheetData>{data}</sheetData></worksheet>"
            )
        main = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{kind}"><sheets>{sheets}</sheets></workbook>'
        )
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
