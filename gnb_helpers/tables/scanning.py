"""Two searches of a whole file, which NumPy does several times faster than `str` or `re`."""

from collections.abc import Iterator

import numpy as np

BLOCK = 1 << 17  # Characters. A block stays in the processor's cache.


def occurrences(character: str, text: str) -> int:
    """`text.count(character)`, for an ASCII character."""
    return sum(int(np.count_nonzero(codes == ord(character))) for codes in blocks(text))


def has_bare_return(text: str) -> bool:
    """Whether some carriage return is followed by anything but a line feed."""
    if "\r" not in text:
        return False
    return text.endswith("\r") or any(
        ((codes[:-1] == ord("\r")) & (codes[1:] != ord("\n"))).any() for codes in blocks(text, 1)
    )


def blocks(text: str, overlap: int = 0) -> Iterator[np.ndarray]:
    for start in range(0, len(text), BLOCK):
        yield np.frombuffer(text[start : start + BLOCK + overlap].encode(), np.uint8)
