"""`grader grade --slurm` on a real Slurm, which .ci/slurm starts before it runs this."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADER = Path(os.environ.get("GRADER", ROOT / "target/release/grader")).resolve()
sys.path.insert(0, str(ROOT / "benchmark"))
from students import generate, surprises  # noqa: E402

STUDENTS = 60
SITE = ["--slurm", "--tasks=3", "--partition=class", "--account=teaching", "--time=20", "--sbatch=--comment=a b"]


def start(out: Path, *options: str) -> subprocess.Popen:
    arguments = [GRADER, "grade", "the class", "--out", out.name, "--course", ROOT, "--exercise=3.3", *options]
    return subprocess.Popen(arguments, cwd=out.parent, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def finish(process: subprocess.Popen, code: int = 0) -> str:
    said = process.communicate(timeout=900)[0]
    assert process.returncode == code, said
    return said


def records(out: Path) -> dict[str, int]:
    return {path.name: path.stat().st_mtime_ns for path in out.glob("state/records/*")}


def wait_for_records(out: Path, count: int, process: subprocess.Popen) -> None:
    while len(records(out)) < count:
        assert process.poll() is None, finish(process)
        time.sleep(0.01)


def ask(*arguments: str) -> str:
    return subprocess.run(arguments, check=True, capture_output=True, text=True).stdout


def with_seed_of(earlier: Path, name: str) -> Path:
    (earlier.parent / name / "state").mkdir(parents=True)
    shutil.copy(earlier / "state/seed.json", earlier.parent / name / "state")
    return earlier.parent / name


def a_task_is_cancelled(out: Path) -> None:
    process = start(out, *SITE)
    wait_for_records(out, 4, process)
    task, *options = ask("squeue", "--noheader", "--states=running", "--format=%i|%P|%a|%l|%k").splitlines()[0].split("|")
    assert options == ["class", "teaching", "20:00", "a b"], options
    ask("scancel", task)
    before = records(out)
    said = finish(process)
    submitted = re.findall(r"Submitted job \d+: (\d+) tasks? for (\d+)", said)
    assert [tasks for tasks, _ in submitted] == ["3", "1"] and int(submitted[1][1]) <= STUDENTS // 3, said
    assert before.items() <= records(out).items(), "a student was graded twice"
    assert "Submitted" not in finish(start(out, *SITE))


def the_command_is_killed(out: Path) -> None:
    process = start(out, *SITE)
    wait_for_records(out, 1, process)
    process.kill()
    process.wait()
    said = finish(start(out, *SITE))
    assert "Waiting for the tasks" in said and "Submitted" not in said, said


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # The shell and sbatch each have characters of their own to trip on.
        cancelled = Path(scratch, "it's $HOME 100%a")
        everything = generate(Path(scratch, "the class"), STUDENTS, ["3.3"])
        a_task_is_cancelled(cancelled)
        assert not surprises(cancelled, everything), surprises(cancelled, everything)
        resumed, whole, local = (with_seed_of(cancelled, name) for name in ["resumed", "whole", "local"])
        the_command_is_killed(resumed)
        finish(start(whole, "--slurm", "--jobs=2"))
        finish(start(local))
        for out in [cancelled, resumed, whole]:
            assert (out / "grades.csv").read_bytes() == (local / "grades.csv").read_bytes(), out
        assert "partition" in finish(start(Path(scratch, "refused"), "--slurm", "--partition=nowhere"), 2)
    print("Slurm gives the local grades: unbroken, with a task cancelled, and with the command killed.")


if __name__ == "__main__":
    main()
