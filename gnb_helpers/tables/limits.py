"""How much we agree to read. The whole table is held in memory."""

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000
MAX_COLUMNS = 20_000
MAX_LINE = 2_000_000


def check_bytes(count: int, what: str) -> None:
    if count > MAX_BYTES:
        raise ValueError(
            f"{what} is {count / 1e6:,.0f} MB, and the limit is {MAX_BYTES / 1e6:,.0f} MB. "
            "Save some of its rows as a smaller file."
        )


def check_cells(count: int) -> None:
    if count > MAX_CELLS:
        raise ValueError(
            f"The table spans more than {MAX_CELLS:,} cells, blank ones included, which is the "
            "limit. Save some of its rows or columns as a smaller file."
        )


def check_row(characters: int = 0, cells: int = 0) -> None:
    if characters > MAX_LINE or cells > MAX_COLUMNS:
        raise ValueError(
            f"A row is over the limit of {MAX_COLUMNS:,} cells or {MAX_LINE:,} characters. "
            "Check that the file is a table, with one example in each row."
        )
