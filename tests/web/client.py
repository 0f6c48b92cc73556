"""The virtual panel's requests, made by hand."""

import socket
from http.client import HTTPConnection

from tests.rigs.raw_websocket import RawWebSocket
from tests.rigs.waiting import PATIENCE


def connect(table):
    return socket.create_connection(("127.0.0.1", table.port), timeout=PATIENCE)


def get(table, path="/", **headers):
    connection = HTTPConnection("127.0.0.1", table.port, timeout=PATIENCE)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


class Client(RawWebSocket):
    def __init__(self, table):
        super().__init__(connect(table), "/_/panel", Host="localhost")
