"""Run a program as someone with no clone would."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]


def without_the_clone():
    # PYTHONPATH could lead back to the clone, and without bytecode each lesson starts slowly.
    return {key: value for key, value in os.environ.items() if not key.startswith("PYTHON")}


def run(*command, cwd, **variables):
    env = without_the_clone() | variables
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
