"""Disguised copies among the top 15 pairs of a made-up class, beside Dolos, and the time as the class grows.

Dolos is compared if DOLOS names a folder in which `npm install @dodona/dolos-lib` has been run.
"""

import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# The weights were chosen on the seeds up to 20.
SEEDS = range(101, 121)
STUDENTS, COPIES = 200, 10

# Its defaults, and then with shorter runs and without what half of the class has.
DOLOS_SETTINGS = {
    "Dolos, defaults": {},
    "Dolos, runs of 12": {"kgramLength": 12, "kgramsInWindow": 2, "maxFingerprintPercentage": 0.5},
}
DOLOS_SCRIPT = """
import { Dolos } from "@dodona/dolos-lib";
const [options, starter, ...files] = process.argv.slice(1);
const report = await new Dolos({ language: "rust", ...JSON.parse(options) }).analyzePaths(files, starter);
const place = (file) => parseInt(file.path.split("/").pop());
const top = report.allPairs().sort((a, b) => b.similarity - a.similarity).slice(0, 15);
console.log(JSON.stringify(top.map((pair) => [place(pair.leftFile), place(pair.rightFile)])));
"""


def output(command: list, folder: Path | str = ROOT) -> dict | list:
    return json.loads(subprocess.run(list(map(str, command)), cwd=folder, check=True, stdout=subprocess.PIPE).stdout)


def ranked(students: int, seed: int, *folder: str) -> dict:
    cargo = "cargo run --quiet --release --locked -p grader-similarity --example generated_class".split()
    return output([*cargo, students, COPIES, seed, *folder])


def dolos(folder: str, settings: dict) -> list:
    files = [f"{folder}/{name}.rs" for name in ["starter", *range(STUDENTS)]]
    return output(["node", "--input-type=module", "-e", DOLOS_SCRIPT, json.dumps(settings), *files], os.environ["DOLOS"])


def found(copies: list, top: list) -> int:
    return sum(sorted(pair) in copies for pair in top)


def main() -> None:
    counts = {}
    for seed in SEEDS:
        with tempfile.TemporaryDirectory() as folder:
            ours = ranked(STUDENTS, seed, folder)
            tops = {"grader": ours["top"]}
            if "DOLOS" in os.environ:
                tops |= {name: dolos(folder, settings) for name, settings in DOLOS_SETTINGS.items()}
        for name, top in tops.items():
            counts.setdefault(name, []).append(found(ours["copies"], top))
    print(f"| Of {COPIES} copies in {STUDENTS}, in the top 15 | Mean | Worst | Classes with 9 or more |\n|---|---|---|---|")
    for name, each in counts.items():
        print(f"| {name} | {statistics.mean(each):.1f} | {min(each)} | {sum(n >= 9 for n in each)} of {len(each)} |")

    print("\n| Students | Time | For each student | Copies in the top 15 |\n|---|---|---|---|")
    for students in [200, 1000, 5000, 20000]:
        ours = min((ranked(students, SEEDS[0]) for _ in range(3)), key=lambda run: run["seconds"])
        seconds, copies = ours["seconds"], found(ours["copies"], ours["top"])
        print(f"| {students:,} | {seconds:.2f} s | {seconds / students * 1e3:.2f} ms | {copies} |")


if __name__ == "__main__":
    main()
