"""The loop that owns the state, on the real clock and on a virtual one."""

import threading
from functools import partial

import pytest

from companion.core.loop import Loop, VirtualLoop
from tests.rigs.waiting import PATIENCE, until


def fail():
    raise ValueError("a loose wire")


def test_jobs_run_when_due_and_ties_in_the_order_given():
    loop, ran = VirtualLoop(), []
    for name, delay in [("c", 2), ("a", 1), ("b", 1), ("d", 9)]:
        loop.call_later(delay, lambda name=name: ran.append((name, loop.now())))
    loop.run_for(5)
    assert (ran, loop.now()) == ([("a", 1), ("b", 1), ("c", 2)], 5)


def test_a_job_that_is_overdue_does_not_turn_the_clock_back():
    loop, ran = VirtualLoop(), []
    loop.run_for(5)
    loop.call_at(1, lambda: ran.append(loop.now()))
    loop.run_for(0)
    assert ran == [5]


def test_a_cancelled_job_never_runs():
    loop, ran = VirtualLoop(), []
    timer = loop.call_later(2, partial(ran.append, "late"))
    canceller = loop.call_later(1, timer.cancel)
    assert timer.pending
    loop.run_for(5)
    assert (ran, timer.pending, canceller.pending) == ([], False, False)


@pytest.mark.parametrize("kind", [Loop, VirtualLoop])
def test_stopping_lets_the_due_jobs_run_and_leaves_the_rest(kind):
    loop, ran = kind(), []
    later = loop.call_later(3600, partial(ran.append, "later"))
    loop.post(partial(ran.append, "now"))
    loop.stop()
    loop.run()
    assert (ran, later.pending) == (["now"], True)


def test_a_real_timer_is_never_early():
    loop = Loop()
    due = loop.now() + 0.05
    loop.call_at(due, loop.stop)
    loop.run()
    assert loop.now() >= due


def test_a_job_that_fails_is_logged_and_the_next_one_runs(caplog):
    loop, ran = Loop(), []
    loop.post(fail)
    loop.post(partial(ran.append, "next"))
    loop.stop()
    loop.run()
    assert ran == ["next"]
    assert "a loose wire" in caplog.text


def test_on_the_virtual_clock_a_failure_reaches_the_test():
    loop = VirtualLoop()
    loop.post(fail)
    with pytest.raises(ValueError, match="a loose wire"):
        loop.run_for(0)


def test_another_thread_wakes_a_loop_that_is_waiting_for_a_far_timer():
    worker, woken = Loop().worker("sleepy"), threading.Event()
    worker.call_later(3600, fail)
    worker.post(woken.set)
    assert woken.wait(PATIENCE)
    assert worker.finish(woken.clear, PATIENCE)
    assert not woken.is_set()


def test_jobs_from_many_threads_all_run_each_in_its_own_order():
    worker, ran = Loop().worker("busy"), {name: [] for name in "abcd"}

    def post_all(name):
        for n in range(200):
            worker.post(partial(ran[name].append, n))

    threads = [threading.Thread(target=post_all, args=name) for name in ran]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert worker.finish(lambda: None, PATIENCE)
    assert list(ran.values()) == [list(range(200))] * 4


def test_a_stuck_worker_holds_up_neither_the_loop_nor_switching_off():
    worker, freed = Loop().worker("stuck"), threading.Event()
    worker.post(freed.wait)
    assert not worker.finish(lambda: None, 0.01)
    freed.set()


def test_a_virtual_worker_finishes_its_due_jobs_before_the_last():
    worker, ran = VirtualLoop().worker("disk"), []
    worker.post(partial(ran.append, "due"))
    assert worker.finish(partial(ran.append, "last"))
    assert ran == ["due", "last"]


def test_a_timer_that_falls_due_just_as_the_loop_goes_to_sleep_still_fires():
    worker, fired = Loop().worker("timers"), []

    def again():
        fired.append(None)
        if len(fired) < 5000:
            worker.call_later(len(fired) % 100 * 2e-7, again)

    worker.post(again)
    until(lambda: len(fired) == 5000)
    worker.stop()
