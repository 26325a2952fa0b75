"""Compressing a WebSocket's messages, each by itself, so that no connection keeps a compressor."""

from collections.abc import Sequence

from isal import isal_zlib
from websockets.extensions.base import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.typing import ExtensionParameter

# A shorter message fits one packet as it is.
SHORTEST_BYTES = 1200


class _Deflate(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin or len(frame.data) < SHORTEST_BYTES:
            return frame
        # ISA-L's quickest level, which still shrinks a board to a quarter.
        encoder = isal_zlib.compressobj(0, wbits=-self.local_max_window_bits)
        data = encoder.compress(frame.data) + encoder.flush(isal_zlib.Z_SYNC_FLUSH)
        # The protocol leaves out the four bytes with which every flush ends.
        return Frame(frame.opcode, data[:-4], rsv1=True)


class DeflateFactory(ServerPerMessageDeflateFactory):
    def __init__(self) -> None:
        super().__init__(client_max_window_bits=10)

    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        windows = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _Deflate(agreed.remote_no_context_takeover, True, *windows)
