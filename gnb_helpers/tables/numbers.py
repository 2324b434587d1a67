"""How people write numbers, and how they mark a missing one."""

import re
from collections.abc import Iterable

BLANKS = {"", "?", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"}
# Among numbers these are blank too, in any letter case. Elsewhere "None" or "-" may be a class.
BLANKS_AMONG_NUMBERS = {*map(str.lower, BLANKS), "none", "n.a.", "<na>", "-", "--", "–", "—", "."}

MINUS = "\N{MINUS SIGN}"
GAPS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'’"
THOUSANDS = {".": "," + GAPS, ",": "." + GAPS}  # What may group digits, for each decimal mark.
UNIT = r"[%$€£¥]|°[CF]?|[kcmµn]?m[²³]?|[kmµ]?g|m?[lLs]|min|h|k?Hz|lbs?|oz|in|ft|years|USD|EUR"


def number_pattern(decimal: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{THOUSANDS[decimal]}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)"
    return re.compile(rf"[-+{MINUS}]?{digits}(?:[eE][-+]?\d+)?", re.ASCII)


NUMBER = {decimal: number_pattern(decimal) for decimal in ".,"}
TO_PLAIN = {
    decimal: str.maketrans(decimal + MINUS, ".-", grouping)
    for decimal, grouping in THOUSANDS.items()
}
WITH_UNIT = re.compile(rf"([-+]?)([$€£¥]?)\s?([-+]?\d(?:[\d.,{GAPS}]*\d)?)\s?({UNIT})?")


def split_unit(cell: str) -> tuple[str, str]:
    """'39.1 mm' gives ('39.1', 'mm'), and '$5' gives ('5', '$')."""
    if match := WITH_UNIT.fullmatch(cell):
        sign, currency, digits, unit = match.groups("")
        return sign + digits, currency + unit
    return cell, ""


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def is_quantity(cell: str) -> bool:
    """Whether the cell is a number, with or without a unit."""
    return is_number(cell) or is_number(split_unit(cell)[0])


def is_word(cell: str) -> bool:
    return cell.lower() not in BLANKS_AMONG_NUMBERS and not is_quantity(cell)


def plain_number(cell: str, decimal: str) -> str | None:
    """The number as Python writes it, or None if it isn't one with this decimal mark."""
    return cell.translate(TO_PLAIN[decimal]) if NUMBER[decimal].fullmatch(cell) else None


def find_decimal(cells: Iterable[str]) -> str | None:
    """The mark that most cells prove: 1,5 and 1.234,5 prove a comma, but 1,234 proves nothing."""
    lead = 0
    for cell in cells:
        digits = split_unit(cell)[0]
        lead += bool(NUMBER["."].fullmatch(digits)) - bool(NUMBER[","].fullmatch(digits))
    return None if lead == 0 else "." if lead > 0 else ","


def doubtful_number(cells: list[str], separator: str) -> str | None:
    """Among numbers that prove no decimal mark, one for which assuming a point isn't safe."""
    numbers = [cell for cell in cells if is_quantity(cell)]
    marked = [cell for cell in numbers if "." in cell or "," in cell]
    # Semicolons go with decimal commas, and 950 beside 1.200 suggests thousands.
    doubt_points = separator == ";" or (separator != "," and len(marked) < len(numbers))
    return next((cell for cell in marked if "," in cell or doubt_points), None)
