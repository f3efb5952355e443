"""How long each command of a student or an instructor takes, and what `watch` adds to `check`.

A student's commands run in a course from `grader init`, and every Rust file is new to the cache. It needs tmux.
"""

import os
import random
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import students
from check import GRADER, ROOT, ROUNDS

DRAW = random.Random(1)


def timed(folder: Path, *arguments: str | Path) -> float:
    start = time.perf_counter()
    run = subprocess.run([GRADER, *arguments], cwd=folder, capture_output=True, text=True)
    assert run.returncode in (0, 1), run.stderr
    return time.perf_counter() - start


def median(measure: Callable[[], float], rounds: int = ROUNDS) -> str:
    """The first round is not counted: it records the checks, or starts the compiler's state."""
    return f"{statistics.median([measure() for _ in range(1 + rounds)][1:]) * 1000:,.0f} ms"


def editor(file: Path, source: str, statement: str = "") -> Callable[[], None]:
    """Each call saves the source with a new statement in its last public function."""
    body = source.index("{\n", source.rindex("pub fn ")) + 1

    def save() -> None:
        file.write_text(f"{source[:body]}\n    std::hint::black_box({time.time_ns()}_u64); {statement}{source[body:]}")

    return save


def checks(handout: Path, staff: Path) -> None:
    print("| `check` after an edit | Right | A known mistake | The same, with the solutions at hand | A panic | A type error | `show` |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for exercise, spec in students.SPECS.items():
        path = Path(exercise, spec["name"] + ".rs")
        right = (ROOT / "solutions" / path).read_text()
        mistaken, _ = students.code(exercise, "mistaken", DRAW, 0)

        def after_edit(course: Path, source: str, statement: str = "", command: tuple[str, ...] = ("check",)) -> str:
            save = editor(course / "exercises" / path, source, statement)
            return median(lambda: save() or timed(course, *command, exercise))

        cells = [
            after_edit(handout, right),
            after_edit(handout, mistaken),
            after_edit(staff, mistaken),
            after_edit(handout, right, "nalgebra::DMatrix::<f64>::zeros(1, 1).row(2);"),
            after_edit(handout, right, "let _: u8 = 0.5;"),
            after_edit(handout, right, command=("show", "--no-open")),
        ]
        print(f"| {exercise} | {' | '.join(cells)} |", flush=True)


def watch(course: Path) -> None:
    """From a save until the verdict is on the screen of an 80-column terminal, in turns with `check`."""
    tmux = ["tmux", "-S", course.parent / "tmux"]
    twin = course.parent / "twin"
    shutil.copytree(course, twin)
    path = Path("3.3/model_order.rs")
    source = (ROOT / "solutions" / path).read_text()
    screen = course.parent / "screen"
    os.mkfifo(screen)
    subprocess.run([*tmux, "new-session", "-d", "-x", "80", "-y", "24", "-c", course, f"sleep 1; exec {shlex.quote(GRADER)} watch 3.3"], check=True)
    subprocess.run([*tmux, "pipe-pane", f"cat > '{screen}'"], check=True)
    try:
        with open(screen, "rb", buffering=0) as drawn:

            def until_verdict() -> None:
                seen = b""
                while b"Waiting for a save" not in seen:
                    more = drawn.read(1 << 16)
                    assert more, seen
                    seen += more

            until_verdict()
            pairs = []
            for _ in range(1 + 2 * ROUNDS):
                start = time.perf_counter()
                editor(course / "exercises" / path, source)()
                until_verdict()
                watched = time.perf_counter() - start
                editor(twin / "exercises" / path, source)()
                pairs.append((watched, timed(twin, "check", "3.3")))
    finally:
        subprocess.run([*tmux, "kill-server"], check=True)
    added = statistics.median(watched - checked for watched, checked in pairs[1:])
    print(f"\nFrom a save to the verdict, `watch` adds {added * 1000:.0f} ms to `check`.\n")


def others(handout: Path, staff: Path) -> None:
    def fresh() -> Path:
        return Path(tempfile.mkdtemp(dir=staff.parent))

    timed(staff, "derive", "--overwrite")
    rows: dict[str, Callable[[], float]] = {
        "init": lambda: timed(fresh(), "init", "."),
        "list": lambda: timed(handout, "list"),
        "hint 3.3": lambda: timed(handout, "hint", "3.3"),
        "pack": lambda: timed(handout, "pack"),
        "handout": lambda: timed(staff, "handout", "--out", staff.parent / "newer"),
        "update": lambda: timed(handout, "update", staff.parent / "newer"),
        "reset 3.3": lambda: timed(handout, "reset", "3.3"),
        "doctor": lambda: timed(handout, "doctor"),
        "new": lambda: timed(fresh(), "new", "1", "means"),
        "derive": lambda: timed(staff, "derive"),
        "verify": lambda: timed(staff, "verify"),
        "export gradescope": lambda: timed(staff, "export", "gradescope", "--out", fresh() / "autograder.zip"),
    }
    print("| Command, with its builds in the cache | Time |\n|---|--:|")
    for name, measure in rows.items():
        print(f"| `{name}` | {median(measure, rounds=1 if name == 'verify' else 3)} |", flush=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        handout, staff = Path(scratch, "handout"), Path(scratch, "staff")
        timed(ROOT, "init", handout)
        for part in ("grader-config", "solutions", "exercises"):
            shutil.copytree(ROOT / part, staff / part, ignore=shutil.ignore_patterns("target"))
        checks(handout, staff)
        watch(handout)
        others(handout, staff)


if __name__ == "__main__":
    main()
