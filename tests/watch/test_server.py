from contextlib import closing
from http.client import HTTPConnection

import pytest

from openrts.watch.server import Page, PageServer
from tests.builders import write_map
from tests.mission import openrts


@pytest.fixture(scope="module")
def server():
    with PageServer() as started:
        yield started


def ask(server, path="/", method="GET", **headers):
    with closing(HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request(method, path, headers={key: value.format(server.port) for key, value in headers.items()})
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_it_listens_on_the_loopback_address_and_gives_out_only_the_page(server):
    server.page = Page("1", "the page")
    assert server.socket.getsockname()[0] == "127.0.0.1"
    assert ask(server) == ask(server, Host="localhost:{}", Origin="http://localhost:{}") == (200, "the page")
    assert [ask(server, path)[0] for path in ("/test.map", "/../pyproject.toml")] == [404, 404]
    assert ask(server, method="POST")[0] == 501


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.invalid:{}"},
        {"Host": "localhost.example.invalid:{}"},
        {"Host": "example.invalid:{}", "Origin": "http://example.invalid:{}"},
        {"Host": ""},
        {"Origin": "http://example.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_it_refuses_other_hosts_and_origins(server, headers):
    server.page = Page("1", "the page")
    status, body = ask(server, **headers)
    assert (status, "the page" in body) == (403, False)


def test_until_there_is_a_page_it_tells_its_status_as_text(server):
    server.page, server.status = None, "<img>\r\nSet-Cookie: é"
    assert "&lt;img&gt;" in ask(server)[1]


def test_a_port_that_is_taken_is_refused(server, tmp_path):
    result = openrts("watch", write_map(tmp_path), "--port", server.port)
    assert result.exit_code == 2
    assert f"can't serve on port {server.port}" in result.stderr
