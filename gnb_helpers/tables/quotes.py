"""Telling the quotes that enclose a cell from those that are part of its text."""

import re
from typing import NamedTuple


class Mended(NamedTuple):
    text: str  # with each stray quote escaped
    unclosed: list[int]  # the rows in which a cell starts with a quote that nothing closes
    dittos: list[int]  # and those in which it is closed, but stands alone as a ditto mark does


def mend_quotes(text: str, separator: str) -> Mended:
    """Text that is valid CSV comes back as it was.

    A quote that starts a cell is stray if nothing closes it at the end of a cell. Tab-separated
    files commonly do without quoting, so there it is also stray if it would enclose other rows.
    """
    if '"' not in text:
        return Mended(text, [], [])
    ends = re.escape(separator) + r"\n" + r"\t" * (separator == " ")
    # A group under *+ must be atomic, (?>...): Python 3.11.2 keeps a failed round of any other.
    quoted = rf' *+"(?>[^"]++|"")*+" *(?![^{ends}])'
    on_one_line = quoted.replace('[^"]', r'[^"\n]')
    sound_cells = rf'(?>(?:{on_one_line}|(?! *")[^{ends}]*+)(?:[{ends}]|\Z))*+'
    suspect = re.compile(rf"{sound_cells}(?=(?P<spanning>{quoted})?)(?P<cell>[^{ends}]*)")
    pieces, unclosed, dittos, done, place, row = [], [], [], 0, 0, 1
    while (match := suspect.match(text, place)) and (cell := match["cell"]):
        row += text.count("\n", place, match.start("cell"))
        if match["spanning"] and not (separator == "\t" and "\t" in match["spanning"]):
            dittos += [row] * (cell == '"' and match["spanning"][1] != "\n")
            place = match.end("spanning")
        else:
            unclosed += [row] * (cell.count('"') % 2)
            pieces += [text[done : match.start("cell")], '"', cell.replace('"', '""'), '"']
            done = place = match.end("cell")
    return Mended("".join([*pieces, text[done:]]), unclosed, dittos)
