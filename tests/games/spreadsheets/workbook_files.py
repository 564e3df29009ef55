"""Workbooks for the tests and the growth benchmark. Those in `saved` were written by LibreOffice."""

import io
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

SAVED = Path(__file__).with_name("saved")


def with_part(name, part, change):
    """Return a saved workbook in which `change` has rewritten the text of one part."""
    out = io.BytesIO()
    with zipfile.ZipFile(SAVED / name) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each).decode()) if each == part else old.read(each))
    return out.getvalue()


def xlsx(*cells):
    """Return a workbook of these cells, each given as its column's letters, its row's number and its text."""
    rows = "".join(
        f'<row r="{row}"><c r="{column}{row}" t="inlineStr"><is><t>{escape(text)}</t></is></c></row>'
        for column, row, text in cells
    )
    sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return with_part("roster.xlsx", "xl/worksheets/sheet1.xml", lambda old: sheet)


def ods_table(text, rows=1, columns=1, name="Sheet"):
    """Return a sheet that repeats one cell, in the short form that the format has for that."""
    return (
        f'<table:table table:name="{name}"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
        f"<text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"
    )


def ods(*tables):
    def change(old):
        return old[: old.index("<table:table ")] + "".join(tables) + old.rpartition("</table:table>")[2]

    return with_part("roster.ods", "content.xml", change)
