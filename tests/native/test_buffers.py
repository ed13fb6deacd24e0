import pytest

from boughs.core.errors import Stopped
from boughs.core.meter import Meter
from boughs.native import buffers
from boughs.native.buffers import I64


@pytest.mark.parametrize("used", range(8))
def test_a_grown_buffer_keeps_what_was_used_and_is_charged(used, monkeypatch):
    monkeypatch.setattr(buffers, "COPIED_AT_A_TIME", 3)
    meter = Meter()
    longer = I64.of(range(-7, 0)).grown(used, 10, meter)
    assert longer.view.tolist() == [*range(-7, used - 7), *[0] * (10 - used)]
    assert meter.memory.held == 80


def test_growing_a_buffer_can_be_cancelled():
    with pytest.raises(Stopped, match="cancelled"):
        I64(4).grown(4, 8, Meter(cancelled=lambda: True))
