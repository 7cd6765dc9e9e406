"""Whole mods: finding references, the record of --update, and --watch."""

import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from .batches import RACE_SECONDS, megabytes_in
from .processes import RETROTEX, Job, converting, race
from .rows import Case, Row
from .workloads import OPAQUE, PNG, Form, Workload, Workloads

PROJECT_FILES = 5000
FOR_NWN = ("--game", "nwn")


@cache
def mesh_text(vertices: int) -> str:
    chance = random.Random(1)
    points = "".join(f"    {' '.join(f'{chance.uniform(-5, 5):.6g}' for _ in 'xyz')}\r\n" for _ in range(vertices))
    faces = "".join(f"    {at} {at + 1} {at + 2} 1 {at} {at + 1} {at + 2} 1\r\n" for at in range(vertices - 2))
    colours = "".join(f"  {word} 0.5 0.5 0.5\r\n" for word in ("wirecolor", "ambient", "diffuse", "specular"))
    return f"{colours}  verts {vertices}\r\n{points}  faces {vertices - 2}\r\n{faces}  tverts {vertices}\r\n{points}"


@cache
def mod_of(textures: Workload, form: Form, models: int, meshes: int) -> Path:
    """The textures, with text models that draw them. A mesh takes 10 KB."""
    folder = textures.folder / f"mod-{models}-{meshes}"
    shutil.copytree(textures.files(form), folder)
    for model in range(models):
        drawn = ((model * meshes + mesh) % textures.count for mesh in range(meshes))
        nodes = (f"node trimesh mesh\r\n  bitmap {texture:05}\r\n{mesh_text(100)}endnode\r\n" for texture in drawn)
        (folder / f"m{model}.mdl").write_text(f"newmodel m{model}\r\n{''.join(nodes)}donemodel m{model}\r\n")
    return folder


def references(workloads: Workloads) -> Row:
    folder = mod_of(workloads.small, OPAQUE, 200, 50)
    job = Job([RETROTEX, "info", folder, "--json", "-j", "1"])  # It lists the models that use the texture.
    speed = 1000 * megabytes_in(folder) / race(job, seconds=1)[0].cpu_ms
    return Row("MB/s", speed, target="500 MB/s", met=speed >= 500)


def project_check(workloads: Workloads) -> Row:
    folder = mod_of(workloads.of(PROJECT_FILES // 2, 128), OPAQUE, PROJECT_FILES // 2, 4)
    wall_ms = race(Job([RETROTEX, "check", folder, *FOR_NWN], worst_status=1), seconds=RACE_SECONDS)[0].wall_ms
    return Row("ms elapsed", wall_ms, target="at most 1,000 ms", met=wall_ms <= 1000)


def at_most_times(most: float, job: Job, other_name: str, other: Job) -> Row:
    ours, theirs = (times.cpu_ms for times in race(job, other, seconds=RACE_SECONDS))
    return Row("ms", ours, None, other_name, theirs, target=f"at most {most} times as long", met=ours <= most * theirs)


def bookkeeping(workloads: Workloads) -> Row:
    batch = workloads.batch
    whole = converting(mod_of(batch, PNG, batch.count // 4, 4), workloads.our_output, FOR_NWN)
    bare = converting(batch.files(PNG), workloads.peer_output, FOR_NWN)
    unrecorded = replace(bare, words=["env", f"RETROTEX_CACHE={os.devnull}", *bare.words])
    return at_most_times(1.05, replace(whole, words=["env", *whole.words]), "no models, no cache", unrecorded)


def updating(source: Path, output: Path) -> Job:
    """Brings the output up to date, and gives a job that then has nothing to do."""
    job = Job(converting(source, output, ["--to", "dds", "--update"]).words)
    job.run()
    return job


def idle_update(project: Workload, workloads: Workloads) -> Row:
    source = mod_of(project, OPAQUE, 0, 0)
    return at_most_times(2, updating(source, workloads.our_output), "info", Job([RETROTEX, "info", source, "-j", "1"]))


def cpu_seconds_of(process_id: int) -> float:
    fields = Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def watching(source: Path, output: Path) -> Iterator[int]:
    """Gives the process's id, once its first pass has had time to end."""
    words = [*updating(source, output).words, "--watch"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            time.sleep(2)
            yield process.pid
            if process.poll() is not None:
                sys.exit("--watch ended by itself")
        finally:
            process.terminate()


def watch_delay(project: Workload, workloads: Workloads) -> Row:
    source, delays_ms = mod_of(project, OPAQUE, 0, 0), []
    with watching(source, workloads.our_output):
        for saved in (source / f"saved{count}.tga" for count in range(3)):
            start = time.perf_counter()
            shutil.copy(source / "00000.tga", saved)
            while not (workloads.our_output / f"{saved.stem}.dds").exists() and time.perf_counter() < start + 10:
                time.sleep(0.005)
            delays_ms.append(1000 * (time.perf_counter() - start))
            time.sleep(1)
    return Row("ms elapsed", max(delays_ms), target="at most 500 ms", met=max(delays_ms) <= 500)


def idle_watch(project: Workload, workloads: Workloads) -> Row:
    seconds = 10
    with watching(mod_of(project, OPAQUE, 0, 0), workloads.our_output) as process_id:
        before = cpu_seconds_of(process_id)
        time.sleep(seconds)
        percent = 100 * (cpu_seconds_of(process_id) - before) / seconds
    return Row("% of a core", percent, target="under 2%", met=percent < 2)


def cases(workloads: Workloads) -> Iterator[Case]:
    project = workloads.of(PROJECT_FILES, 128)
    yield "mod, references in text models", partial(references, workloads)
    yield f"mod, check, {PROJECT_FILES:,} textures and models", partial(project_check, workloads)
    yield f"mod, record and references, {workloads.batch.name}", partial(bookkeeping, workloads)
    yield f"mod, --update with nothing to do, {project.name}", partial(idle_update, project, workloads)
    yield f"mod, --watch from save to output, {project.name}", partial(watch_delay, project, workloads)
    yield f"mod, --watch while idle, {project.name}", partial(idle_watch, project, workloads)
