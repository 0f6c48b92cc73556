"""A page's end of a feed, written out so that a test can get it wrong."""

import json
import struct

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


class RawWebSocket:
    def __init__(self, connected, path, **headers):
        self.socket = connected
        self._file = self.socket.makefile("rb")
        lines = "".join(f"{name}: {value}\r\n" for name, value in (UPGRADE | headers).items())
        self.socket.sendall(f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode())
        status = self._file.readline()
        assert b" 101 " in status, status
        while self._file.readline().strip():
            pass

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._file.close()
        self.socket.close()

    def send(self, *messages, kind=TEXT):
        self.socket.sendall(b"".join(_frame(kind, message) for message in messages))

    def read(self):
        kind, size = self._file.read(2)
        if size == 126:
            size = int.from_bytes(self._file.read(2))
        return kind & 15, self._file.read(size)

    def state(self):
        """The next state, which is not acknowledged."""
        while True:
            kind, data = self.read()
            if kind == TEXT:
                return json.loads(data)
            assert kind == PING
            self.send(data, kind=PONG)

    def state_when(self, condition):
        while not condition(state := self.state()):
            self.send("")
        self.send("")
        return state

    def refusal(self):
        while (frame := self.read())[0] != CLOSE:
            pass
        return int.from_bytes(frame[1][:2]), frame[1][2:].decode()


def _frame(kind, message):
    data = json.dumps(message) if isinstance(message, dict) else message
    data = data.encode() if isinstance(data, str) else data
    size = bytes([0x80 | len(data)]) if len(data) < 126 else struct.pack(">BH", 0xFE, len(data))
    return bytes([0x80 | kind]) + size + bytes(4) + data  # a mask of zeros changes nothing
