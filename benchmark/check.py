"""From a file of exercise 3.3 to its verdict: `grader check` beside `cargo test` with like checks.

The two take turns on the same text, and each ratio is the median of the pairs. Both have their
dependencies built. `cargo test` is given `--lib`, which spares it the run for doc tests.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADER = str(Path(os.environ.get("GRADER", ROOT / "target/release/grader")).resolve())
ROUNDS = int(os.environ.get("ROUNDS", 9))

SOLUTIONS = ROOT / "solutions/3.3"
FILES = [SOLUTIONS / "model_order.rs", *sorted(SOLUTIONS.glob("independent/*.rs"))]
MANIFEST = """\
[package]
name = "model_order"
edition = "2024"
[lib]
path = "model_order.rs"
[dependencies]
nalgebra = "0.35"
[dev-dependencies]
insta = "1"
proptest = "1"
[workspace]
"""


def seconds(command: list, folder: Path, **environment: str) -> float:
    start = time.perf_counter()
    run = subprocess.run(command, cwd=folder, env=os.environ | environment, capture_output=True, text=True)
    elapsed = time.perf_counter() - start
    assert run.returncode == 0, run.stdout + run.stderr
    return elapsed


class Cargo:
    """A package that holds the student's file and the checks."""

    def __init__(self, folder: Path, incremental: bool) -> None:
        self.folder = folder
        # Kept between runs, as the dependencies take a minute.
        target = ROOT / "target/benchmark"
        self.environment = {"CARGO_TARGET_DIR": str(target), "CARGO_INCREMENTAL": str(int(incremental))}
        folder.mkdir()
        (folder / "Cargo.toml").write_text(MANIFEST.replace('"model_order"', f'"{folder.name}"'))
        shutil.copy(ROOT / "benchmark/peers/checks.rs", folder)

    def save(self, source: str) -> None:
        (self.folder / "model_order.rs").write_text(source + "\n#[cfg(test)]\nmod checks;\n")

    def check(self) -> float:
        return seconds(["cargo", "test", "--lib", "--quiet"], self.folder, **self.environment)


class Grader:
    """A submission to the repository's course. The compiler's state is kept by the submission's path."""

    def __init__(self, folder: Path, incremental: bool) -> None:
        self.folder, self.incremental = folder, incremental

    def save(self, source: str) -> None:
        if not self.incremental:
            self.folder = self.folder.with_name(f"student-{time.time_ns()}")
        self.folder.mkdir(exist_ok=True)
        shutil.copy(SOLUTIONS / "model_order.md", self.folder)
        (self.folder / "model_order.rs").write_text(source)

    def check(self) -> float:
        return seconds([GRADER, "check", "3.3", "--submission", self.folder], ROOT)


def edited(source: str) -> str:
    """With a statement in one function's body that no earlier run has seen."""
    body = source.index("{", source.index("pub fn holdout_error")) + 1
    return f"{source[:body]}\n    std::hint::black_box({time.time_ns()}_u64);{source[body:]}"


def row(name: str, goal: int, tools: tuple[Cargo, Grader], file: Path, is_changed: bool) -> None:
    pairs = []
    for number in range(1 + ROUNDS):
        if is_changed or number == 0:
            source = edited(file.read_text())
            for tool in tools:
                tool.save(source)
        pairs.append([tool.check() for tool in tools])
    # The first round builds the dependencies and the compilers' state.
    cargo, grader = (statistics.median(times) * 1000 for times in zip(*pairs[1:]))
    ratio = statistics.median(cargo / grader for cargo, grader in pairs[1:])
    print(f"| {name} | `{file.name}` | {cargo:,.0f} ms | {grader:,.1f} ms | {ratio:.1f}x | {goal}x |", flush=True)


def main() -> None:
    print("| Case | File | `cargo test` | `grader check` | Faster by | Goal |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        editing = Cargo(Path(scratch, "editing"), True), Grader(Path(scratch, "own"), True)
        fresh = Cargo(Path(scratch, "fresh"), False), Grader(Path(scratch, "new"), False)
        for file in FILES:
            row("After an edit", 4, editing, file, is_changed=True)
        for file in FILES:
            row("Never seen", 6, fresh, file, is_changed=True)
        row("Nothing changed", 10, editing, FILES[0], is_changed=False)


if __name__ == "__main__":
    main()
