"""What the server compresses, a client that keeps its context unpacks."""

import random
import zlib

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory
from websockets.frames import Frame, Opcode

from spieltisch.web.deflate import DeflateFactory


def agreed(**wishes):
    client = ClientPerMessageDeflateFactory(**wishes)
    answer, ours = DeflateFactory().process_request_params(client.get_request_params(), [])
    return ours, client.process_response_params(answer, [])


def text(lines):
    rng = random.Random(lines)
    return "\n".join(
        f'<li id="Stück-{rng.randrange(400)}" class="card">×</li>' for _ in range(lines)
    ).encode()


@pytest.mark.parametrize(
    "wishes",
    [
        {},
        {"server_max_window_bits": 9},
        {"client_max_window_bits": None},
        {"server_no_context_takeover": True, "client_no_context_takeover": True},
    ],
)
def test_long_and_short_messages_arrive_whole_in_both_directions(wishes):
    ours, theirs = agreed(**wishes)
    for message in map(text, (300, 0, 300, 2, 9000, 20)):
        frame = Frame(Opcode.TEXT, message)
        assert bytes(theirs.decode(ours.encode(frame)).data) == message
        assert bytes(ours.decode(theirs.encode(frame)).data) == message


def test_a_long_message_shrinks_and_does_not_depend_on_those_before():
    ours, _ = agreed()
    first, again = (ours.encode(Frame(Opcode.TEXT, text(300))).data for _ in range(2))
    assert first == again
    assert len(first) < len(text(300)) / 4


def test_nothing_refers_back_further_than_the_window_that_a_client_has_asked_for():
    ours, _ = agreed(server_max_window_bits=9)
    packed, decoder, unpacked = ours.encode(Frame(Opcode.TEXT, text(300))).data, zlib.decompressobj(-9), b""
    # Only between small pieces of output does zlib depend on its window.
    while piece := decoder.decompress(packed, 16):
        packed, unpacked = decoder.unconsumed_tail, unpacked + piece
    assert unpacked == text(300)
