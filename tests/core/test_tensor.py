import struct

from hypothesis import given
from hypothesis import strategies as st

from spieltisch.core.tensor import TensorWriter


@given(most=st.integers(1, 200_000), data=st.data())
def test_a_share_is_the_nearest_float32_and_at_most_one(most, data):
    amount, writer = data.draw(st.integers(0, most + 2)), TensorWriter(bytearray(8))
    writer.flag("first", True)
    writer.share("second", amount, most)
    assert writer.cells == struct.pack("<2f", 1, min(1, amount / most))
