import pytest

from gnb_helpers import check
from gnb_helpers.exercises import progress


@pytest.fixture(autouse=True)
def no_earlier_attempts(monkeypatch):
    monkeypatch.setattr(progress, "_latest", {})


@pytest.fixture
def said(capsys):
    """Check an answer, and return what the learner reads, on one line."""

    def run(*arguments):
        check(*arguments)
        printed = capsys.readouterr()
        assert printed.err == ""
        return " ".join(printed.out.split())

    return run
