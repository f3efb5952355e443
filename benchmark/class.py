"""`grader grade` on generated classes.

    python3 benchmark/class.py [PART...]    of: scores, speed, scale, kills [default: all]

STUDENTS sets the size of the class [default: 500], and KEEP a folder that keeps the classes and results.
"""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from check import GRADER, MANIFEST, ROOT
from students import SPECS, Work, generate, surprises

STUDENTS = int(os.environ.get("STUDENTS", 500))
JOBS = 2
# `cargo test` takes the first hundred students, who have the same mix as the class.
SAMPLE = 100
# The limit of one check also stops a `cargo test` that loops.
CPU_SECONDS = SPECS["3.3"]["limits"]["cpu_seconds"]
KILLS = 20


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    # Of the grader itself, without the compilers and programs that it starts.
    megabytes: float


def command(submissions: Path, out: Path, *options: str, course: Path = ROOT) -> list:
    return [GRADER, "grade", submissions, "--out", out, "--course", course, *options]


def cpu_of_children() -> float:
    return os.times().children_user + os.times().children_system


def measure(arguments: list) -> Cost:
    start, cpu, kilobytes = time.perf_counter(), cpu_of_children(), 0
    with tempfile.TemporaryFile("w+") as log, subprocess.Popen(arguments, stdout=log, stderr=log) as process:
        while process.poll() is None:
            peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
            kilobytes = int(peak[1]) if peak else kilobytes
            time.sleep(0.01)
        log.seek(0)
        assert process.returncode == 0, log.read()
    return Cost(time.perf_counter() - start, cpu_of_children() - cpu, kilobytes / 1024)


def with_seed_of(earlier: Path, out: Path) -> Path:
    (out / "state").mkdir(parents=True)
    shutil.copy(earlier / "state/seed.json", out / "state")
    return out


def grades(out: Path) -> bytes:
    return (out / "grades.csv").read_bytes()


def row(what: str, figure: str, goal: str = "") -> None:
    print(f"| {what} | {figure} | {goal} |", flush=True)


def require_expected(out: Path, everything: list[Work]) -> None:
    found = surprises(out, everything)
    assert not found, "\n".join(found)


def scores(folder: Path) -> None:
    everything = generate(folder / "class", STUDENTS, list(SPECS))
    first = measure(command(folder / "class", folder / "out", f"--jobs={JOBS}"))
    second = measure(command(folder / "class", folder / "out"))
    row(f"{STUDENTS} students, all {len(SPECS)} exercises", f"{first.seconds:.0f} s, {first.megabytes:.0f} MB")
    row("Again, with nothing changed", f"{second.seconds:.2f} s, {second.seconds / first.seconds:.2%}", "under 2%")
    require_expected(folder / "out", everything)
    row("Scores that are as expected", f"all {len(everything):,}", "all")
    measure(command(folder / "class", with_seed_of(folder / "out", folder / "alone"), "--jobs=1"))
    assert grades(folder / "out") == grades(folder / "alone")
    row(f"`grades.csv` with 1 job and with {JOBS}", "equal", "equal")


def cargo_test(folder: Path, everything: list[Work]) -> Cost:
    """Each job has a package and a target folder of its own, so that none waits for another's lock."""

    def test(job: int, source: str) -> None:
        (folder / f"job{job}/model_order.rs").write_text(source + "\n#[cfg(test)]\nmod checks;\n")
        environment = {"CARGO_TARGET_DIR": str(ROOT / f"target/benchmark-class/{job}"), "CARGO_INCREMENTAL": "0"}
        limit = ["--config", f"target.'cfg(unix)'.runner = ['sh', '-c', 'ulimit -t {CPU_SECONDS}; exec \"$@\"', 'sh']"]
        arguments = ["cargo", "test", "--lib", "--quiet", *limit]
        run = subprocess.run(arguments, cwd=folder / f"job{job}", env=os.environ | environment, capture_output=True)
        assert run.returncode == 0 or source not in right, run

    def on_every_job(sources) -> None:
        with ThreadPoolExecutor(JOBS) as pool:
            list(pool.map(lambda job: [test(job, source) for source in sources], range(JOBS)))

    right = [work.code for work in everything if work.kind == "right"]
    for job in range(JOBS):
        (folder / f"job{job}").mkdir()
        (folder / f"job{job}/Cargo.toml").write_text(MANIFEST)
        shutil.copy(ROOT / "benchmark/peers/checks.rs", folder / f"job{job}")
    on_every_job(right[-1:])
    start, cpu = time.perf_counter(), cpu_of_children()
    on_every_job(iter([work.code for work in everything if work.code]))
    return Cost(time.perf_counter() - start, cpu_of_children() - cpu, 0)


def compilations(arguments: list, log: Path) -> int:
    measure(["strace", "--follow-forks", "--seccomp-bpf", "--trace=execve", "--output", log, *arguments])
    return log.read_text().count("--crate-name=")


def speed(folder: Path) -> None:
    everything = generate(folder / "class", STUDENTS, ["3.3"])
    course = folder / "course"
    for part in ["grader-config", "solutions"]:
        shutil.copytree(ROOT / part, course / part)
    grade = command(folder / "class", folder / "out", "--exercise=3.3", course=course)
    # Builds the kit and the solutions, as the dependencies of `cargo test` are built.
    generate(folder / "one", 1, ["3.3"])
    measure(command(folder / "one", folder / "warm", "--exercise=3.3", course=course))

    sample = everything[:SAMPLE]
    cargo, ours = cargo_test(folder, sample), measure(grade)
    require_expected(folder / "out", everything)
    row("3.3 by `cargo test`, visible checks only", f"{len(sample) / cargo.seconds:.2f} students a second")
    row("3.3 by `grader grade`", f"{STUDENTS / ours.seconds:.1f} students a second")
    ratios = [(cargo[part] / len(sample)) / (ours[part] / STUDENTS) for part in (0, 1)]
    row("Faster by", f"{ratios[0]:.1f}x; in CPU time {ratios[1]:.1f}x", "8x")

    spec = course / "grader-config/3.3.toml"
    text = spec.read_text().replace("points = 1\n", "points = 3\n", 1)
    spec.write_text(text.replace("hidden = true\n", "hidden = true\ntolerance = { relative = 2e-8 }\n", 1))
    before = grades(folder / "out")
    row("Compilations after a change of points and of a tolerance", str(compilations(grade, folder / "trace")), "0")
    assert grades(folder / "out") != before
    # The count does see a compilation.
    (folder / "class" / sample[0].student / "model_order.rs").write_text(f"const EDIT: u128 = {time.time_ns()};")
    assert compilations(grade, folder / "trace") > 0


def scale(folder: Path) -> None:
    for size in [STUDENTS, 10 * STUDENTS]:
        everything = generate(folder / f"class{size}", size, ["3.1"])
        cost = measure(command(folder / f"class{size}", folder / f"out{size}", "--exercise=3.1"))
        require_expected(folder / f"out{size}", everything)
        each = f"{cost.seconds / size * 1000:.0f} ms a student ({cost.cpu_seconds / size * 1000:.0f} ms of CPU)"
        row(f"{size:,} students, 3.1", f"{each}, {cost.megabytes:.0f} MB", "level")


def kills(folder: Path) -> None:
    """Each kill comes at a random moment after another student or two are done, so that none comes too late."""
    everything, draw = generate(folder / "class", 5 * KILLS, ["3.1", "3.3"]), random.Random()
    grade = command(folder / "class", folder / "killed", "--exercise=3.1", "--exercise=3.3")

    def done() -> int:
        return len(list(folder.glob("killed/state/records/*")) + list(folder.glob("killed/students/*")))

    # The first come while the cases are recorded, and the last while the results are written.
    marks = [0, 0, *sorted(draw.sample(range(1, 5 * KILLS), KILLS - 5)), *(5 * KILLS + more for more in (1, 25, 50))]
    for mark in marks:
        with subprocess.Popen(grade, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None and done() < mark:
                time.sleep(0.001)
            time.sleep(draw.uniform(0, 0.2) if mark < 4 * KILLS else 0)
            process.kill()
        assert process.returncode == -signal.SIGKILL, "it ended before the kill"
    measure(grade)
    measure(command(folder / "class", with_seed_of(folder / "killed", folder / "whole"), *grade[-2:]))
    require_expected(folder / "killed", everything)
    assert grades(folder / "killed") == grades(folder / "whole")
    row(f"`grades.csv` after {len(marks)} kills, and of an unbroken run", "equal", "equal")


def main() -> None:
    parts = {part.__name__: part for part in [scores, speed, scale, kills]}
    print("| What | Measured | Goal |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for name in sys.argv[1:] or parts:
            parts[name](Path(os.environ.get("KEEP", scratch), name).resolve())


if __name__ == "__main__":
    main()
