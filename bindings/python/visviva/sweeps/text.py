"""Users' text on its way to terminals and spreadsheets, by the same rules as the program's."""

import re

_FORMULA = re.compile(r"[' ]*[=+\-@\t\n]")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str, kept: str = "") -> str:
    """Spells out control characters, apart from those `kept`, and bytes that were not UTF-8."""
    return _UNPRINTABLE.sub(lambda found: found[0] if found[0] in kept else f"\\u{ord(found[0]):04x}", text)


def csv_text(text: str) -> str:
    """A cell that no spreadsheet takes for a formula, even one that splits lines at semicolons or tabs."""
    cell = ("'" if _FORMULA.match(text) else "") + printable(text, "\t\n")
    if re.search(r'[,;"\t\n]|^ | $', cell):
        return '"' + cell.replace('"', '""') + '"'
    return cell


def without_guard(cell: str) -> str:
    """Undoes the apostrophe of `csv_text`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
