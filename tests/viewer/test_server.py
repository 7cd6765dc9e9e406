"""Who may use the server, and what it refuses."""

import os
import signal
import struct
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest
from cli.makers import names, picture, write
from driving import until


@pytest.fixture
def server(serve):
    picture("art/wall.tpc")
    server = serve("art")
    server.listing()
    return server


def test_every_request_needs_the_token(server):
    token = urlsplit(server.url).path.strip("/")
    wrong = token[:-1] + ("1" if token[-1] == "0" else "0")
    for path in "", "main.js", "api/session", "api/folder?path=.":
        assert server.request(path).status == 200
        for start in "/", f"/{wrong}/", f"/{token[:-1]}/":
            refused = server.request(start + path)
            assert refused.status == 403 and token.encode() not in refused.content
    assert server.request("/api/quit", b"").status == 403
    assert server.listing()["textures"] == ["wall.tpc"]


def test_each_run_has_its_own_token_on_loopback(serve):
    first, second = urlsplit(serve().url), urlsplit(serve().url)
    assert first.path != second.path and len(first.path.strip("/")) == 32
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{first.port:04X}")]
    assert listening == [f"0100007F:{first.port:04X}"]


def test_a_foreign_host_or_origin_is_refused_even_with_the_token(server):
    own = f"127.0.0.1:{server.port}"
    for headers in {"Origin": f"http://{own}"}, {"Host": f"localhost:{server.port}"}:
        assert server.request("api/open", {"open": []}, headers).status == 200
    foreign = [{"Host": host} for host in (f"other.invalid:{server.port}", f"{own}.invalid", "127.0.0.1", "")]
    foreign += [{"Origin": origin} for origin in ("http://other.invalid", "null", "http://127.0.0.1", f"https://{own}")]
    for headers in foreign:
        assert server.request("api/session", headers=headers).status == 403
        assert server.request("api/open", {"open": []}, headers).status == 403


def test_the_page_may_load_and_run_nothing_from_elsewhere(server):
    policy = server.request("").getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_a_request_that_is_too_large_or_of_unknown_size_is_refused_unread(server):
    assert server.request("api/open", b"", {"Content-Length": str(9 << 20)}).status == 413
    assert server.request("api/open", b"", {"Transfer-Encoding": "chunked"}).status == 411


def test_malformed_requests_get_a_reason_and_do_no_harm(server):
    requests = [
        ("api/open", b"{", 400),
        ("api/open", {"open": [], "game": "doom"}, 400),
        ("api/texture?listing=1&id=1", None, 404),
        ("api/texture?listing=1&id=-1", None, 400),
        ("api/texture?listing=7&id=0", None, 410),
        ("api/surface?listing=1&id=0&level=4294967296&layer=0", None, 400),
        ("api/surface?listing=1&id=0&level=0", None, 400),
        ("api/preview", {"listing": 1, "ids": [], "options": []}, 400),
        ("api/convert", {"listing": 1, "ids": [0], "options": [["no-such-option", "x"]], "output": "out"}, 400),
        ("api/download?serial=1", None, 410),
        ("../art/wall.tpc", None, 404),
    ]
    for path, body, status in requests:
        response = server.request(path, body)
        assert (path, response.status) == (path, status) and response.content
    assert server.json("api/summaries?listing=1&first=9&count=9") == []
    assert names() == ["art/wall.tpc"]


def test_a_dropped_file_stays_inside_its_private_folder(server, tmp_path):
    drop = server.json("api/new-drop", b"")

    def send(path, offset=0):
        return server.request(f"api/drop?drop={drop}&path={quote(path)}&offset={offset}", b"ab").status

    assert [send(path) for path in ("../x", "a/../../x", str(tmp_path / "x"), "", "..\0")] == [400] * 5
    assert [send("a/x"), send("a/x"), send("a/x", 2), send("a/x", 5), send("a/x", 5 << 30)] == [200, 409, 200, 409, 413]
    (folder,) = server.temporary.iterdir()
    assert folder.stat().st_mode & 0o077 == 0
    assert names(folder) == ["a/x"] and names() == ["art/wall.tpc"]


@pytest.mark.parametrize("how", ["quit", signal.SIGINT, signal.SIGHUP])
def test_every_way_of_stopping_removes_temporary_files(server, how):
    server.json("api/new-drop", b"")
    assert list(server.temporary.iterdir())
    server.request("api/quit", b"") if how == "quit" else server.process.send_signal(how)
    assert server.process.wait(timeout=30) == 0
    assert not list(server.temporary.iterdir())


def test_a_port_in_use_is_not_shared(server, run):
    assert "is taken" in run("view", "--no-browser", "--port", server.port, status=2).err
    assert "0 to 65535" in run("view", "--no-browser", "--port", 65536, status=2).err


def test_the_browser_gets_an_address_that_works_once(serve, tmp_path):
    write("bin/xdg-open", '#!/bin/sh\necho "$1" >opened\n').chmod(0o755)
    server = serve(browser_path=str(tmp_path / "bin"))
    path = urlsplit(until(lambda: Path("opened").exists() and Path("opened").read_text().strip())).path
    assert path not in server.url
    assert server.request(path).getheader("Location") == urlsplit(server.url).path
    assert server.request(path).status == 403


def test_a_name_that_is_not_utf8_can_be_listed_and_shown(serve):
    picture(os.fsdecode(b"art/caf\xe9.tpc"))
    server = serve("art")
    assert server.listing()["textures"] == ["caf\ufffd.tpc"]
    assert struct.unpack_from("<II", server.request("api/thumbnails?listing=1&ids=0&side=8").content) == (8, 8)


@pytest.mark.parametrize("content", [b"{", b"[1]", b"\xff", b""])
def test_damaged_settings_are_started_afresh(serve, home, content):
    write(home / ".config/retrotex/viewer.json", content)
    server = serve()
    assert server.json("api/session")["settings"] == {}
    server.json("api/settings", {"theme": "dark"})
    assert serve().json("api/session")["settings"] == {"theme": "dark"}
