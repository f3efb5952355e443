"""The study, cross-validation and single fits, beside scikit-learn; and the study on ten times the rides.

scikit-learn gets the fastest of its solvers, tolerances, memory layouts and thread counts that agrees with grader to
1e-6. Every time is the least of several runs. The rides are $GRADER_TEST_DATA/taxi/rides.csv, or else made up.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from math import comb
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import Lasso, LassoLars, LinearRegression, Ridge, RidgeCV
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import KFold
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from threadpoolctl import threadpool_limits

ROOT = Path(__file__).resolve().parent.parent
GRADER = str(Path(os.environ.get("GRADER", ROOT / "target/release/grader")).resolve())
PLACES = ["pickup_easting", "pickup_northing", "dropoff_easting", "dropoff_northing"]
ORIGIN = [586, 4510, 586, 4510]
THREADS = sorted({1, len(os.sched_getaffinity(0))})
AGREEMENT = 1e-6
TOLERANCES = [1e-4, 1e-6, 1e-8, 1e-10]

# Ways to get one result, by name.
Ways = dict[str, Callable[[], object]]

# A child inherits its parent's peak memory, so a small process starts the one that is measured.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024, file=sys.stderr)
"""


def timed(way: Callable[[], object]) -> tuple[float, object]:
    start = time.perf_counter()
    result = way()
    return time.perf_counter() - start, result


def compare(job: str, seconds: float, result: list, ways: Ways) -> None:
    """Prints a row: grader's time, and that of the fastest way that gives its result."""
    tried, settled = [], set()
    for name, way in ways.items():
        # Once a solver agrees, a tighter tolerance could only be slower.
        solver = name.split(" to ")[0]
        for threads in [] if solver in settled else THREADS:
            with threadpool_limits(threads):
                once, got = timed(way)
            if np.abs(np.subtract(got, result)).max() > AGREEMENT * np.abs(result).max():
                break
            tried.append((once, name, threads))
            settled.add(solver)
    if not tried:
        sys.exit(f"{job}: no way of scikit-learn's gives grader's result")
    best = []
    for once, name, threads in sorted(tried)[:3]:
        with threadpool_limits(threads):
            again = [timed(ways[name])[0] for _ in range(min(200, max(2, int(0.5 / once))))]
        best.append((min(once, *again), name, threads))
    theirs, name, threads = min(best)
    times = f"{seconds * 1e3:,.3f} ms | {theirs * 1e3:,.3f} ms | {theirs / seconds:.1f}x"
    print(f"| {job} | {times} | {name}, {threads} thread{'s' * (threads > 1)} |", flush=True)


def our_study(rides: Path) -> tuple[float, float, list]:
    """The whole process: seconds, megabytes and errors."""
    command = [sys.executable, "-S", "-c", MEASURE, GRADER, "study", rides, "--in-order", "--json"]
    runs = [subprocess.run(command, check=True, capture_output=True) for _ in range(7)]
    seconds, megabytes = zip(*(map(float, run.stderr.split()) for run in runs))
    found = json.loads(runs[0].stdout)
    errors = [order[part] for order in found["orders"] for part in ["train", "validation"]]
    errors += [found[model][part] for model in ["baseline", "refit", "ridge"] for part in ["train", "test"]]
    return min(seconds), max(megabytes), errors


def distances(rides: np.ndarray) -> np.ndarray:
    return np.hypot(*(rides[:, :2] - rides[:, 2:]).T)


def their_study(rides: Path, least_squares: Callable[[], object]) -> list:
    """It too makes the terms only once, and takes lower orders as their leading columns."""
    table = pd.read_csv(rides, usecols=[*PLACES, "duration"])
    x, y = table[PLACES].to_numpy() - ORIGIN, table["duration"].to_numpy()
    known = len(y) * 4 // 5
    trained = known * 3 // 4
    terms = PolynomialFeatures(9, order="F").fit_transform(x)
    terms = StandardScaler(copy=False).fit(terms[:known]).transform(terms)

    def score(model, columns: np.ndarray, fitted: int, held: int) -> list:
        predicted = model.fit(columns[:fitted], y[:fitted]).predict(columns[:held])
        return [root_mean_squared_error(y[part], predicted[part]) for part in [slice(fitted), slice(fitted, held)]]

    def of_order(order: int) -> np.ndarray:
        return terms[:, min(order, 1) : comb(order + 4, 4)]

    orders = [score(least_squares(), of_order(order), trained, known) for order in range(10)]
    chosen = min(range(10), key=lambda order: orders[order][1])
    baseline = np.column_stack([distances(x), PolynomialFeatures(2, include_bias=False).fit_transform(x[:, :2])])
    final = [(least_squares(), baseline), (least_squares(), of_order(chosen)), (Ridge(0.01 * known), of_order(9))]
    return np.ravel(orders + [score(model, columns, known, len(y)) for model, columns in final])


def rides_file(folder: Path) -> Path:
    if "GRADER_TEST_DATA" in os.environ:
        return Path(os.environ["GRADER_TEST_DATA"]) / "taxi/rides.csv"
    random = np.random.default_rng(0)
    x = random.uniform(-4, 5, (45_000, 4))
    minutes = 3 + 3 * distances(x) + random.exponential(4, len(x))
    pd.DataFrame(x + ORIGIN, columns=PLACES).assign(duration=minutes).round(6).to_csv(folder / "rides.csv", index=False)
    return folder / "rides.csv"


def problem(rows: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Neighbouring columns are correlated by 0.5, and ten of them matter."""
    random = np.random.default_rng(0)
    x = random.standard_normal((rows, columns))
    for j in range(1, columns):
        x[:, j] = 0.5 * x[:, j - 1] + 0.75**0.5 * x[:, j]
    return x, x[:, :: columns // 10] @ random.standard_normal(10) + 3 + random.standard_normal(rows)


def ours(folder: Path, job: object, x: np.ndarray, y: np.ndarray, *lambdas: float) -> list:
    np.vstack([x.T, y]).astype("<f8").tofile(folder / "problem")
    cargo = "cargo run --quiet --release --locked -p grader-core --example timing".split()
    command = [*cargo, *map(str, [job, folder / "problem", len(y), *lambdas])]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)


def fits(models: dict, x: np.ndarray, y: np.ndarray) -> Ways:
    layouts = {"by rows": x, "by columns": np.asfortranarray(x)}
    return {
        f"{layout}, {name}": lambda model=model, x=x: model.fit(x, y).coef_
        for name, model in models.items()
        for layout, x in layouts.items()
    }


def ridges(alpha: float) -> dict:
    iterative = [(solver, tol) for solver in ["lsqr", "sparse_cg"] for tol in TOLERANCES]
    models = {f"{solver} to {tol}": Ridge(alpha, solver=solver, tol=tol) for solver, tol in iterative}
    return models | {"cholesky": Ridge(alpha, solver="cholesky")}


def lassos(alpha: float, is_wide: bool) -> dict:
    grams = {"descent": False} if is_wide else {"descent": False, "Gram descent": True}
    models = {f"{name} to {tol}": Lasso(alpha, precompute=grams[name], tol=tol) for name in grams for tol in TOLERANCES}
    return models | {"LARS": LassoLars(alpha)}


def cross_validation(folder: Path) -> None:
    x, y = problem(10_000, 100)
    lambdas = np.logspace(-4, 2, 50)

    def leave_one_out(mode: str) -> np.ndarray:
        return RidgeCV(lambdas * (len(y) - 1), gcv_mode=mode, store_cv_results=True).fit(x, y).cv_results_.mean(axis=0)

    def fold_errors(train: np.ndarray, held: np.ndarray) -> list:
        kept, labels = x[train], y[train]
        models = (Ridge(each * len(train), solver="cholesky").fit(kept, labels) for each in lambdas)
        return [root_mean_squared_error(y[held], model.predict(x[held])) ** 2 for model in models]

    ways = {f"RidgeCV, {mode}": partial(leave_one_out, mode) for mode in ["auto", "svd"]}
    compare("50 λ by leave-one-out, 10,000×100", *ours(folder, len(y), x, y, *lambdas), ways)
    ways = {"cholesky": lambda: np.mean([fold_errors(*fold) for fold in KFold(10).split(x)], axis=0)}
    compare("50 λ by 10-fold, 10,000×100", *ours(folder, 10, x, y, *lambdas), ways)


def single_fits(folder: Path) -> None:
    for rows, columns in [(100, 10), (10_000, 100), (50_000, 300), (500, 5_000)]:
        x, y = problem(rows, columns)
        shape = f"{rows:,}×{columns:,}"
        if rows > columns:
            models = ridges(0) | {"LinearRegression": LinearRegression()}
            compare(f"Least squares, {shape}", *ours(folder, "ridge", x, y, 0), fits(models, x, y))
        compare(f"Ridge, {shape}", *ours(folder, "ridge", x, y, 0.1), fits(ridges(0.1 * rows), x, y))
        compare(f"LASSO, {shape}", *ours(folder, "lasso", x, y, 0.1), fits(lassos(0.05, columns > rows), x, y))


def main() -> None:
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        rides = rides_file(folder)
        header, rows = rides.read_text().split("\n", 1)
        (folder / "more.csv").write_text(f"{header}\n{rows * 10}")
        (seconds, megabytes, errors), (longer, larger, _) = our_study(rides), our_study(folder / "more.csv")
        count = rows.count("\n")
        print(f"| {'Made-up' if rides.parent == folder else 'Real'} rides | Study | Peak memory |\n|---|---|---|")
        print(f"| {count:,} | {seconds:.3f} s | {megabytes:.0f} MB |")
        print(f"| {10 * count:,} | {longer:.3f} s ({longer / seconds:.1f}x) | {larger:.0f} MB |\n")

        print("| Job | grader | scikit-learn | Ratio | Its fastest way |\n|---|---|---|---|---|")
        solvers = {"LinearRegression": partial(LinearRegression, tol=0), "cholesky": partial(Ridge, 0, solver="cholesky")}
        ways = {name: partial(their_study, rides, solver) for name, solver in solvers.items()}
        compare("The study (theirs without imports)", seconds, errors, ways)
        cross_validation(folder)
        single_fits(folder)


if __name__ == "__main__":
    main()
