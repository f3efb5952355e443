"""From an edit of exercise 3.3 to its verdict, beside Rustlings, check50 and Otter.

Each peer makes one assertion, where grader runs all its visible checks, so the ratios are lower bounds.
The peers must be on the PATH; see docs/benchmarks.md.
"""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADER = str(Path(os.environ.get("GRADER", ROOT / "target/release/grader")).resolve())
ROUNDS = 7

RUST = (ROOT / "solutions/3.3/model_order.rs").read_text()
PYTHON = (ROOT / "benchmark/peers/model_order.py").read_text()
ASSERTION = "assert abs(leave_one_out([6, 1, 4], [4, 2, 5], 1) - 3.1) < 1e-9"

# Makes the numbered edit, and gives the command that judges it.
Edit = Callable[[int], list[str]]


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def edited_rust(edit: int) -> str:
    edited = RUST.replace("    let theta = fit(", f"    std::hint::black_box({edit}_u64);\n    let theta = fit(")
    assert edited != RUST
    return edited


def grader(folder: Path) -> Edit:
    subprocess.run([GRADER, "init", folder], check=True, capture_output=True)
    shutil.copy(ROOT / "solutions/3.3/model_order.md", folder / "exercises/3.3")

    def edit(number: int) -> list[str]:
        write(folder / "exercises/3.3/model_order.rs", edited_rust(number))
        return [GRADER, "check", "3.3"]

    return edit


def rustlings(folder: Path) -> Edit:
    write(folder / "info.toml", 'format_version = 1\n[[exercises]]\nname = "model_order"\nhint = ""\n')
    write(
        folder / "Cargo.toml",
        'bin = [{ name = "model_order", path = "exercises/model_order.rs" }]\n'
        '[package]\nname = "exercises"\nedition = "2024"\n[dependencies]\nnalgebra = "0.35"\n',
    )
    test = "assert!((leave_one_out(&[6., 1., 4.], &[4., 2., 5.], 1) - 3.1).abs() < 1e-9)"

    def edit(number: int) -> list[str]:
        write(folder / "exercises/model_order.rs", f"{edited_rust(number)}fn main() {{}}\n#[test]\nfn passes() {{ {test} }}\n")
        return ["rustlings", "run", "model_order"]

    return edit


def check50(folder: Path) -> Edit:
    write(folder / "checks/.cs50.yml", "check50: true\n")
    write(
        folder / "checks/__init__.py",
        "import check50\nimport check50.py\n\n@check50.check()\ndef passes():\n"
        f'    leave_one_out = check50.py.import_("model_order.py").leave_one_out\n    {ASSERTION}\n',
    )

    def edit(number: int) -> list[str]:
        write(folder / "model_order.py", f"{PYTHON}\nEDIT = {number}\n")
        return ["check50", "--dev", "checks", "--output", "ansi"]

    return edit


def otter(folder: Path) -> Edit:
    write(
        folder / "tests/q1.py",
        'from otter.test_files import test_case\nOK_FORMAT = False\nname = "q1"\n\n'
        f"@test_case()\ndef passes(leave_one_out):\n    {ASSERTION}\n",
    )

    def edit(number: int) -> list[str]:
        write(folder / "model_order.py", f"{PYTHON}\nEDIT = {number}\n")
        return ["otter", "check", "model_order.py"]

    return edit


# Each tool's set-up, and what it prints only when the work passes.
TOOLS: dict[str, tuple[Callable[[Path], Edit], str]] = {
    "grader check": (grader, "✓"),
    "rustlings run": (rustlings, "Successfully ran"),
    "check50": (check50, ":)"),
    "otter check": (otter, "All tests passed"),
}


def main() -> None:
    seconds: dict[str, list[float]] = {name: [] for name in TOOLS}
    with tempfile.TemporaryDirectory() as scratch:
        edits = {name: set_up(Path(scratch, name)) for name, (set_up, _) in TOOLS.items()}
        for _ in range(1 + ROUNDS):
            for name, edit in edits.items():
                command = edit(time.time_ns())
                start = time.perf_counter()
                run = subprocess.run(command, cwd=Path(scratch, name), capture_output=True, text=True)
                seconds[name].append(time.perf_counter() - start)
                assert run.returncode == 0 and TOOLS[name][1] in run.stdout, run
    # The first round builds each tool's dependencies.
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    print("| Tool | After an edit | grader is faster by |\n|---|---|---|")
    for name, median in medians.items():
        print(f"| `{name}` | {median * 1000:,.0f} ms | {median / medians['grader check']:.1f}x |")


if __name__ == "__main__":
    main()
