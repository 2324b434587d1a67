"""What has to hold for each checked exercise."""

import copy

import numpy as np
import pytest

from gnb_helpers.exercises.catalogue import SHEETS, on_sheet

ALL = {name: exercise for sheet in SHEETS for name, exercise in on_sheet(sheet).items()}
FUNCTIONS = [name for name in ALL if ALL[name].cases]
BY_HAND = [name for name in ALL if isinstance(ALL[name].right, float)]


@pytest.mark.parametrize("name", ALL)
def test_each_mistake_gets_its_own_message(name, said):
    assert len(ALL[name].mistakes) >= 2
    for message, mistake in ALL[name].mistakes.items():
        assert said(name, mistake) == f"Exercise {name}: not right yet. {message}"


@pytest.mark.parametrize("digits", [2, 3, 4])
@pytest.mark.parametrize("name", BY_HAND)
def test_rounding_passes_and_mistakes_are_still_told_apart(name, digits, said):
    assert said(name, float(f"{ALL[name].right:.{digits}g}")).endswith(": right.")
    for message, mistake in ALL[name].mistakes.items():
        assert said(name, float(f"{mistake:.{digits}g}")).endswith(message)


@pytest.mark.parametrize("name", ALL)
def test_a_blank_is_not_attempted(name, said):
    blanks = [..., None, lambda *_: ...] if ALL[name].cases else [..., None]
    assert {said(name, blank) for blank in blanks} == {f"Exercise {name}: not attempted yet."}


@pytest.mark.parametrize("name", ALL)
def test_an_idle_guess_fails(name, said):
    for guess in [0, 1, 0.5, True, [], "", np.nan, np.inf]:
        assert "not right yet" in said(name, (lambda *_, g=guess: g) if ALL[name].cases else guess)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_returning_one_right_result_every_time_fails(name, said):
    for case in ALL[name].cases:
        result = ALL[name].right(*case)
        assert "not right yet" in said(name, lambda *_, result=result: result)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function_that_wrecks_its_arguments_spoils_nothing(name, said):
    def wrecker(*arguments):
        for argument in arguments:
            if hasattr(argument, "iloc"):
                argument.drop(argument.index, inplace=True)
            elif isinstance(argument, list | np.ndarray):
                argument[:] = [0]
        return 0

    before = copy.deepcopy(ALL[name].cases)
    assert "raised" not in said(name, wrecker)
    assert repr(ALL[name].cases) == repr(before)
    assert said(name, ALL[name].right).endswith(": right.")
