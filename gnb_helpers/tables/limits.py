"""How much we agree to read. The whole table is held in memory."""

MAX_BYTES = 500_000_000
MAX_CELLS = 100_000_000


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
