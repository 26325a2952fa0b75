import signal

import pytest

from spieltisch.core.signals import STOP_SIGNALS, handling, stopping_cleanly


@pytest.mark.parametrize("first", STOP_SIGNALS)
def test_the_first_stop_signal_interrupts_and_its_echoes_do_not(first):
    with stopping_cleanly():
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(first)
        for echo in STOP_SIGNALS:
            signal.raise_signal(echo)


def test_a_signal_that_is_ignored_as_under_nohup_stays_ignored():
    with handling(STOP_SIGNALS, signal.SIG_IGN), stopping_cleanly():
        assert {signal.getsignal(number) for number in STOP_SIGNALS} == {signal.SIG_IGN}
