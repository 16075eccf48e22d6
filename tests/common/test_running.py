"""Both ways of stopping a learner's function."""

import sys
from contextlib import suppress

import pytest

from course_lib.common import safe_calls


@pytest.fixture(autouse=True, params=[safe_calls.call_beside_a_thread, safe_calls.call_monitored])
def way(request, monkeypatch):
    if request.param is safe_calls.call_monitored and sys.version_info < (3, 12):
        pytest.skip("sys.monitoring came with Python 3.12")
    monkeypatch.setattr(safe_calls, "call_in_time", request.param)


def spins():
    while True:
        pass


def ignores_errors():
    while True:
        with suppress(Exception):
            spins()


def branches(depth=200):
    return depth and branches(depth - 1) + branches(depth - 1)


def runs_another():
    raise safe_calls.run(spins, (), seconds=60).error


@pytest.mark.parametrize("endless", [spins, ignores_errors, branches])
def test_an_endless_function_is_stopped_and_the_next_one_runs(endless):
    assert isinstance(safe_calls.run(endless, (), seconds=0.02).error, safe_calls.TooSlow)
    assert safe_calls.run(sum, ([1, 2],)).value == 3


def test_the_outer_limit_holds_within_another_run():
    assert isinstance(safe_calls.run(runs_another, (), seconds=0.02).error, safe_calls.TooSlow)
