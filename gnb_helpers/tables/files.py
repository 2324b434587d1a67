"""From a path to the text of a table."""

import re
from pathlib import Path

from charset_normalizer import CharsetMatch, from_bytes

from .limits import check_bytes
from .scanning import has_bare_return
from .workbooks import SAVE_AS, sheet_as_csv

USUAL_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
ZIP_START = b"PK\x03\x04"  # An .xlsx file is a zip archive.
OTHER_STARTS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or has a password",
    b"%PDF": "a PDF",
}
OTHER_SUFFIXES = {".arff", ".htm", ".html", ".ipynb", ".json", ".jsonl", ".py", ".rtf", ".xml"}


def load_text(path: Path, encoding: str | None, sheet: str | int | None) -> tuple[str, bool]:
    """The file's text, and whether it is plain UTF-8. A workbook's sheet comes back as CSV."""
    check_path(path)
    data = path.read_bytes()
    if data.startswith(ZIP_START):
        text, is_utf8 = sheet_as_csv(path, sheet), False
    else:
        match = decode(data, path, encoding)
        text, is_utf8 = str(match), match.encoding == "utf_8"
    if has_bare_return(text):  # Old Macs end a line with a carriage return alone.
        text = re.sub(r"\r(?!\n)", "\n", text)
    return text, is_utf8


def check_path(path: Path) -> None:
    if path.is_dir():
        raise IsADirectoryError(f"'{path}' is a folder. Give the path of one file inside it.")
    if not path.is_file():
        raise FileNotFoundError(
            f"There is no file '{path}'. Check the spelling and the ending, such as .csv. "
            f"A path that doesn't start at the top of the disk starts in '{Path.cwd()}'."
        )
    check_bytes(path.stat().st_size, f"'{path.name}'")
    if path.suffix.lower() in OTHER_SUFFIXES:
        raise ValueError(f"'{path.name}' is a {path.suffix} file, not a plain table. {SAVE_AS}")


def decode(data: bytes, path: Path, encoding: str | None) -> CharsetMatch:
    if kind := OTHER_STARTS.get(data[:4]):
        raise ValueError(f"'{path.name}' is {kind}. {SAVE_AS}")
    candidates = [encoding.lower().removesuffix("-sig")] if encoding else USUAL_ENCODINGS
    # Take the first that fits. The library's test of style is made for prose and misjudges
    # short tables, so chunk_size=0 turns it off.
    match = from_bytes(data, cp_isolation=candidates, steps=1, chunk_size=0).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            f"'{path.name}' is binary, or is not text in {' or '.join(candidates)}. {SAVE_AS} "
            "If it is text, name its encoding, as in encoding='cp1251'."
        )
    return match
