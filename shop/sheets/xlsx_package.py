"""The parts of an XLSX file around its worksheets."""

import io
from collections.abc import Collection, Iterable, Mapping
from xml.sax.saxutils import quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

# Places in the styles' `cellXfs`.
TEXT_STYLE, HEADER_STYLE, PROSE_STYLE = 1, 2, 3

_PROLOGUE = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_FONT = '<sz val="11"/><name val="Calibri"/><family val="2"/>'
_STYLES = (
    f"<styleSheet {_MAIN}>"
    f'<fonts count="2"><font>{_FONT}</font><font><b/>{_FONT}</font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="4"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyAlignment="1">'
    '<alignment wrapText="1"/></xf></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)


def packaged(sheets: Mapping[str, Iterable[bytes]], hidden: Collection[str]) -> bytes:
    """Each sheet is the XML inside its `worksheet` element, in pieces, so that a long one is never whole in memory."""
    paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(sheets) + 1)]
    related = {**dict.fromkeys(paths, "worksheet"), "styles.xml": "styles"}
    parts = {
        "[Content_Types].xml": _content_types({"workbook.xml": "sheet.main", **related}),
        "_rels/.rels": _relationships({"xl/workbook.xml": "officeDocument"}),
        "xl/workbook.xml": _workbook(sheets, hidden),
        "xl/_rels/workbook.xml.rels": _relationships(related),
        "xl/styles.xml": _STYLES,
    }
    out = io.BytesIO()
    # The default level takes longer than all the rest, for a file that is a fifth smaller.
    with ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for path, xml in parts.items():
            archive.writestr(path, _PROLOGUE + xml)
        for path, pieces in zip(paths, sheets.values(), strict=True):
            with archive.open(f"xl/{path}", "w") as part:
                part.write(f"{_PROLOGUE}<worksheet {_MAIN}>".encode())
                part.writelines(pieces)
                part.write(b"</worksheet>")
    return out.getvalue()


def _workbook(names: Iterable[str], hidden: Collection[str]) -> str:
    sheets = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{number}" state="{"hidden" if name in hidden else "visible"}" '
        f'r:id="rId{number}"/>'
        for number, name in enumerate(names, 1)
    )
    views = "<bookViews><workbookView/></bookViews>"
    return f'<workbook {_MAIN} xmlns:r="{_RELATIONS}">{views}<sheets>{sheets}</sheets></workbook>'


def _relationships(kinds: Mapping[str, str]) -> str:
    entries = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{entries}</Relationships>'


def _content_types(kinds: Mapping[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/xl/{path}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for path, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{overrides}</Types>'
    )
