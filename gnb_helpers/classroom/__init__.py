"""Fit the exercise sheets to nbgrader, which does the grading. `docs/teaching.md` is the manual."""
