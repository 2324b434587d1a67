"""From a path to the text of a table."""

from pathlib import Path

from charset_normalizer import from_bytes

from .limits import check_bytes
from .workbooks import SAVE_AS, sheet_as_csv

ZIP_START = b"PK\x03\x04"  # An .xlsx file is a zip archive.
OTHER_STARTS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or has a password",
    b"%PDF": "a PDF",
}
OTHER_SUFFIXES = {".arff", ".htm", ".html", ".ipynb", ".json", ".jsonl", ".py", ".rtf", ".xml"}


def load_text(path: Path, encoding: str | None, sheet: str | int | None) -> str:
    """The file's text, with plain line ends. A workbook's sheet comes back as CSV."""
    check_path(path)
    data = path.read_bytes()
    text = sheet_as_csv(path, sheet) if data.startswith(ZIP_START) else decode(data, path, encoding)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\N{BYTE ORDER MARK}")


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


def decode(data: bytes, path: Path, encoding: str | None) -> str:
    if kind := OTHER_STARTS.get(data[:4]):
        raise ValueError(f"'{path.name}' is {kind}. {SAVE_AS}")
    # Left to choose among all encodings, the library garbles short Western European files.
    candidates = [encoding] if encoding else ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, cp_isolation=candidates).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            f"'{path.name}' is binary, or is not text in {' or '.join(candidates)}. {SAVE_AS} "
            "If it is text, name its encoding, as in encoding='cp1251'."
        )
    return str(match)
