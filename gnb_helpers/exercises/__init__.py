"""Feedback on the exercise sheets. The `lesson` modules hold the answers, so look away."""

from .progress import check, require_right, score

__all__ = ["check", "require_right", "score"]
