"""Interruptions and hostile surroundings: files stay whole, the cause is named, and --update finishes the job."""

import fcntl
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from makers import encoded, erf, erf_members, flat, names, natural, picture, same_pixels, tree, write
from systems import posix_only

NOBODY = 65534
TO_TPC = ("--to", "tpc", "--format", "rgba")


@pytest.fixture
def start(program):
    """Starts the program without waiting for it."""
    started = []

    def start_program(*arguments, **options):
        options.setdefault("stderr", subprocess.PIPE)
        started.append(subprocess.Popen([program, *map(str, arguments)], **options))
        return started[-1]

    yield start_program
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def finished(run):
    """Fills in/ and gives the outputs of a run that nothing disturbed."""
    for index in range(120):
        picture(f"in/{index:03}.png", natural(32, 32, index))
        write(f"in/{index:03}.txi", f"clamp {index % 4}")
    run("convert", "in", "whole", "--to", "tga")
    return tree("whole")


def stall_in_mid_batch(start):
    """Its records fill a small pipe, so it cannot finish until they are read."""
    reader, writer = os.pipe()
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
    process = start("convert", "in", "out", "--to", "tga", "--json", "-j", 2, stdout=writer)
    os.close(writer)
    records = os.fdopen(reader, "rb", buffering=0)
    records.read(1)
    return process, records


def wait_for(pattern):
    deadline = time.monotonic() + 60
    while not list(Path().glob(pattern)):
        assert time.monotonic() < deadline, f"{pattern} never appeared"
        time.sleep(0.001)


def file_size_limit(size_bytes):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size_bytes, size_bytes))


def test_kill_in_mid_batch(run, start, finished):
    process, _records = stall_in_mid_batch(start)
    process.kill()
    process.wait()
    write(f"out/.retrotex-{process.pid}-999.tmp", "what a kill in mid-write leaves")
    written = {name: content for name, content in tree("out").items() if not name.startswith(".")}
    assert 0 < len(written) < len(finished) and written.items() <= finished.items()
    assert all(name.replace(".tga", ".txi") in written for name in written)
    run("convert", "in", "out", "--to", "tga", "--update")
    assert tree("out") == finished


def test_ctrl_c_in_mid_batch(run, start, finished):
    process, records = stall_in_mid_batch(start)
    process.send_signal(signal.SIGINT)
    records.readall()
    assert process.wait() == 130 and b"interrupted" in process.stderr.read()
    assert tree("out").items() < finished.items()
    run("convert", "in", "out", "--to", "tga", "--update")
    assert tree("out") == finished


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_archive_stays_as_it_was(run, start, interruption):
    before = erf("out/a.hak", {"m.mdl": b"model"}).read_bytes()
    slow = picture("slow.tga", natural(512, 512))
    Path("in").mkdir()
    for index in range(300):
        os.link(slow, f"in/{index}.tga")
    process = start("convert", "in", "out/a.hak", "--to", "tpc", "--quality", "best", "-j", 1)
    wait_for("out/.retrotex-*.tmp")
    process.send_signal(interruption)
    assert process.wait() != 0 and Path("out/a.hak").read_bytes() == before
    run("convert", "in", "out/a.hak", "--to", "tpc", "--match", "7", "--update")
    assert names("out") == ["a.hak"] and [name for name, _ in erf_members("out/a.hak")] == ["m.mdl", "7.tpc"]


@posix_only("limit on the size of a file")
def test_a_full_disk(run):
    picture("in/large.png", natural(128, 128))
    picture("in/small.png")
    write("out/large.tpc", "earlier")
    os.utime("out/large.tpc", (0, 0))
    result = run("convert", "in", "out", *TO_TPC, "--force", "--json", preexec_fn=file_size_limit(20000), status=1)
    assert result.codes == ["disk-full"] and "out/large.tpc" in result.err
    assert names("out") == ["large.tpc", "small.tpc"] and tree("out")["large.tpc"] == b"earlier"
    run("convert", "in", "out", *TO_TPC, "--update")
    assert len(tree("out")["large.tpc"]) > 128 * 128 * 4


@posix_only("limit on the size of a file")
@pytest.mark.parametrize("side, old_bytes", [(128, 10), (16, 19500)])
def test_a_full_disk_leaves_an_archive_and_the_originals(run, side, old_bytes):
    picture("in/a.png", natural(side, side))
    erf("a.hak", {"m.mdl": bytes(old_bytes)})
    before = tree()
    words = ("convert", "in", "a.hak", *TO_TPC, "--move-originals", "old", "--json")
    assert run(*words, preexec_fn=file_size_limit(20000), status=1).codes == ["disk-full"]
    assert tree() == before


@posix_only("mount namespace")
@pytest.mark.parametrize("output", ["disk", "disk/a.hak"])
def test_a_file_system_that_really_fills_up(program, output):
    """It is a small one in memory, which only these commands see."""
    os.mkdir("disk")
    in_namespace = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mount = "mount -t tmpfs -o size=256k none disk"
    if subprocess.run([*in_namespace, mount], capture_output=True).returncode != 0:
        pytest.skip("this user may not mount a file system")
    picture("in/a.png", natural(128, 128))
    picture("old/a.png")
    script = f"""{mount}
        convert() {{ "$0" convert "$1" {output} {" ".join(TO_TPC)} "$2"; }}
        convert old --force; cp -R disk before
        head -c 220k /dev/zero >disk/ballast
        convert in --force 2>errors || echo $? >status
        rm disk/ballast; cp -R disk after
        touch -d 2000-01-01 disk/*; convert in --update; cp -R disk finished"""
    subprocess.run([*in_namespace, script, program], check=True)
    assert Path("status").read_text() == "1\n" and "error[disk-full]" in Path("errors").read_text()
    assert tree("before") and tree("after") == tree("before")
    assert [len(content) > 128 * 128 * 4 for content in tree("finished").values()] == [True]


def test_a_full_standard_output_is_a_failure(start):
    with open("/dev/full", "wb") as full:
        process = start("convert", picture("a.png"), "-", stdout=full)
    assert process.wait() == 1 and b"error[disk-full]" in process.stderr.read()


@pytest.fixture
def run_unprivileged(program, monkeypatch):
    """Permissions do not bind root, so then the program runs as nobody, in a folder that anyone may enter."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        monkeypatch.chdir(folder)
        copy = shutil.copy(program, folder)
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}
        yield lambda *words: subprocess.run([copy, *words], capture_output=True, text=True, **user)


@posix_only("permission bits")
@pytest.mark.parametrize("output", ["out", "out/a.hak"])
def test_a_read_only_folder(run_unprivileged, output):
    picture("in/a.png")
    write("out/a.png", "earlier")
    os.chmod("out", 0o555)
    result = run_unprivileged("convert", "in", output, "--force", "--move-originals", "old")
    assert result.returncode == 1 and "cannot-write" in result.stderr and "Permission denied" in result.stderr
    assert tree("out") == {"a.png": b"earlier"} and names("in") == ["a.png"]


@posix_only("permission bits")
def test_an_unreadable_file_or_folder_does_not_stop_the_rest(run_unprivileged):
    picture("in/open.png")
    picture("in/shut.png").chmod(0)
    picture("in/private/a.png").parent.chmod(0)
    result = run_unprivileged("convert", "in", "out")
    assert result.returncode == 1 and result.stderr.count("cannot-read") == 2 and names("out") == ["open.png"]


def test_an_input_that_shrinks(start):
    erf("a.erf", {"a.tga": encoded(natural(), "tga")})
    process = start("convert", "a.erf", "-", "-o", "out", stdin=subprocess.PIPE)
    # More than a pipe holds: once this returns, the archive has been listed and standard input is being read.
    process.stdin.write(encoded(flat(width=512, height=512), "tga"))
    os.truncate("a.erf", 300)
    _, err = process.communicate()
    assert process.returncode == 1 and b"input-changed" in err and names("out") == ["stdin.tga"]


@posix_only("Unix links, and Wine does not say where they lead")
def test_links_are_followed_but_not_in_circles(run):
    picture("in/sub/a.png")
    picture("elsewhere/b.png")
    os.symlink("..", "in/sub/up")
    os.symlink("../..", "in/sub/above")
    os.symlink("../elsewhere", "in/linked")
    os.symlink("../in", "elsewhere/back")
    assert "link-loop" in run("convert", "in", "out").err
    assert names("out") == ["linked/b.png", "sub/a.png"]
    os.symlink("self.png", "in/self.png")
    for path in ("in", "in/self.png"):
        assert "Too many levels of symbolic links" in run("info", path, status=1).err


@pytest.mark.parametrize("name", ["pipe.png", "a.txi", "pipe.erf"])
def test_a_fifo_is_refused_rather_than_waited_for(run, name):
    picture("in/a.png")
    picture("in/b.png")
    os.mkfifo(f"in/{name}")
    assert run("convert", "in", "out", "--json", status=1).codes == ["not-a-file"]
    assert "b.png" in names("out")


def test_an_output_folder_inside_the_input_folder_is_not_an_input(run):
    picture("in/a.tga")
    for output in ("in/out", "./in/out/", Path("in/out").absolute()):
        run("convert", "in", "-o", output, "--to", "png", "--force")
    assert names("in") == ["a.tga", "out/a.png"]


def test_an_output_archive_inside_the_input_folder_is_not_an_input(run):
    picture("in/a.tga")
    for _ in range(2):
        assert len(run("convert", "in", "-o", "in/a.hak", "--update", "--json").records) == 1


def test_an_output_equal_to_its_input(run):
    before = picture("in/a.png", natural(32, 32)).read_bytes()
    os.symlink("in", "alias")
    for words in (["in/a.png", "in/a.png", "--force"], ["in", "-o", "alias"], ["in/a.png", "-o", "./in/a.png"]):
        assert run("convert", *words, "--flip", "--json", status=1).codes == ["output-is-input"]
        assert tree("in") == {"a.png": before}
    run("convert", "in", "-o", "in", "--flip", "--force")
    assert same_pixels("in/a.png", natural(32, 32).transpose(1))


def test_an_output_never_replaces_another_input(run):
    picture("top/in/a.png")
    picture("top/in/in/a.png", flat())
    assert run("convert", "top/in", "top", "--force", "--json", status=1).codes == ["output-is-input"]
    assert same_pixels("top/in/a.png", natural())


def test_two_runs_on_one_folder_never_overwrite_each_other(start, finished):
    processes = [start("convert", "in", "out", "--to", "tga", "--json", stdout=subprocess.PIPE) for _ in range(2)]
    records = b"".join(process.communicate()[0] for process in processes)
    assert records.count(b'"status":"converted"') == 120 and tree("out") == finished


def test_runs_that_write_one_archive_lose_nothing(start):
    for writer in range(4):
        for index in range(10):
            picture(f"in{writer}/{writer}_{index}.png", natural(64, 64))
    processes = [start("convert", f"in{writer}", "out/a.hak", "--to", "tpc") for writer in range(4)]
    assert [process.wait() for process in processes] == [0] * 4
    assert len(dict(erf_members("out/a.hak"))) == 40 and names("out") == ["a.hak"]
