"""--watch. Each test waits for what should happen, and measures no time."""

import json
import os
import queue
import signal
import subprocess
import threading
from contextlib import contextmanager

import pytest
from makers import encoded, erf_members, flat, names, natural, picture, same_pixels, write
from systems import posix_only

pytestmark = posix_only("signals")


@contextmanager
def watching(program, *words):
    """Gives a function that waits for the next record. Ctrl-C must end the watch, with no record left unread."""
    records = queue.Queue()
    with subprocess.Popen([program, "convert", *words, "--watch", "--json", "-q"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        reader = threading.Thread(target=lambda: [records.put(json.loads(line)) for line in process.stdout])
        reader.start()

        def next_record():
            record = records.get(timeout=60)
            return record["path"], record["status"]

        try:
            yield next_record
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(timeout=60)
            reader.join()
    assert process.returncode == 0 and list(records.queue) == []


def save(path, content):
    """In one step, so that no pass can see half of it."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    os.replace(write("saving", content), path)


def test_each_save_appears_also_in_a_new_subfolder(program):
    picture("art/a.png")
    with watching(program, "art", "-o", "out", "--to", "tga") as next_record:
        assert next_record() == ("art/a.png", "converted")
        save("art/a.png", encoded(flat(), "png"))
        assert next_record() == ("art/a.png", "converted") and same_pixels("out/a.tga", flat())
        save("art/new/b.png", encoded(flat(), "png"))
        assert next_record() == ("art/new/b.png", "converted")
        save("art/new/b.txi", "decal 1")
        assert next_record() == ("art/new/b.png", "converted")
    assert names("out") == ["a.tga", "new/b.tga", "new/b.txi"]


def test_a_half_written_file_is_reported_once_and_does_not_end_the_watch(program):
    whole = encoded(natural(), "png")
    write("art/a.png", whole[:100])
    with watching(program, "art", "-o", "out", "--to", "tga") as next_record:
        assert next_record() == ("art/a.png", "failed")
        save("art/b.png", whole)
        assert next_record() == ("art/b.png", "converted")
        save("art/a.png", whole)
        assert next_record() == ("art/a.png", "converted")


@pytest.mark.parametrize("output", ["art", "art/out", "art/m.hak"])
def test_outputs_among_the_inputs_cause_no_loop(program, output):
    picture("art/a.png")
    with watching(program, "art", "-o", output, "--game", "kotor") as next_record:
        assert next_record() == ("art/a.png", "converted")
        for seed in (2, 3):
            save("art/a.png", encoded(natural(seed=seed), "png"))
            assert next_record() == ("art/a.png", "converted")


def test_it_prunes_only_what_stays_away_and_forces_only_the_first_pass(program, run):
    for name in "abc":
        picture(f"art/{name}.png")
    run("convert", "art", "m.hak", "--to", "tga")
    with watching(program, "art", "-o", "m.hak", "--to", "tga", "--prune", "--force") as next_record:
        assert [next_record()[1] for _ in range(3)] == ["converted"] * 3
        os.remove("art/a.png")
        os.remove("art/b.png")
        save("art/c.png", encoded(flat(), "png"))
        assert next_record() == ("art/c.png", "converted") and len(erf_members("m.hak")) == 3
        save("art/a.png", encoded(natural(), "png"))
        assert next_record() == ("m.hak/b.tga", "pruned")
    assert [name for name, _ in erf_members("m.hak")] == ["a.tga", "c.tga"]


@pytest.mark.parametrize("words", [("-", "-o", "out"), ("art", "-o", "out", "--move-originals", "old"), ("art", "-o", "-")])
def test_what_cannot_be_watched_is_refused(run, words):
    picture("art/a.png")
    assert "--watch" in run("convert", *words, "--watch", status=2).err
