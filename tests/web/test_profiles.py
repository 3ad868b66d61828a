import pytest
from starlette.websockets import WebSocketDisconnect

from tests.web.people import person, socket_of


def test_signing_out_cuts_the_socket(client):
    ann = person(client, "Ann")
    with socket_of(ann, "/api/calls/socket") as socket:
        socket.receive_json()
        assert ann.post("/api/profile/sign-out").status_code == 200
        with pytest.raises(WebSocketDisconnect):
            socket.receive_json()
    assert ann.post("/api/profile/sign-out").status_code == 403
