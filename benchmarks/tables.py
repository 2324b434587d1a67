"""Times read_table beside pandas.read_csv, and features_and_label. Prints a Markdown table."""

import argparse
import contextlib
import io
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from gnb_helpers import features_and_label, read_table


def flowers(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(5, 2, (rows, 4)).round(4), columns=["a", "b", "c", "d"])
    return table.assign(species=rng.choice(["setosa", "versicolor", "virginica"], rows))


def best_times(repeats: int, *jobs: Callable[[], object]) -> list[float]:
    """The jobs take turns, so that a busy moment on the computer slows them alike."""
    with contextlib.redirect_stdout(io.StringIO()):
        times = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(repeats)]
    return np.min(times, axis=0).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    args = parser.parse_args()
    table = flowers(args.rows)
    blanks = table.mask(np.random.default_rng(1).random(table.shape) < 0.02)
    named = table.assign(name=[f"flower-{i}" for i in range(args.rows)])
    cases = {
        "Clean CSV": (table, {}, {}),
        "Semicolons, decimal commas": (table, {"sep": ";", "decimal": ","}, {}),
        "Spaces": (table, {"sep": " "}, {"sep": r"\s+"}),
        "Windows line ends": (table, {"lineterminator": "\r\n"}, {"lineterminator": None}),
        "2% blank cells": (blanks, {}, {}),
        "A different name in each row": (named, {}, {}),
    }
    print(f"| {args.rows:,} rows | pandas.read_csv | read_table | Ratio | features_and_label |")
    print("|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "flowers.csv")
        for name, (source, written, read) in cases.items():
            source.to_csv(path, index=False, **written)
            theirs, ours, split = best_times(
                args.repeats,
                partial(pd.read_csv, path, **written | read),
                partial(read_table, path),
                partial(features_and_label, source, "species"),
            )
            print(
                f"| {name} | {theirs:.2f} s | {ours:.2f} s | {ours / theirs:.2f} | {split:.2f} s |"
            )


if __name__ == "__main__":
    main()
