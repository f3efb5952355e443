#!/usr/bin/env python3
"""How strong the tutorial's checks are: grades mechanical mutants of its solutions as a class.

Exits with 1 if a mutant gets full marks and is not listed in EQUIVALENT.
"""

import argparse
import collections
import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GRADER = Path(os.environ.get("GRADER", ROOT / "target/release/grader")).resolve()

# rustfmt puts a space on each side of a binary operator, which tells it from `&x`, `*x` and `Vec<T>`.
OPERATORS = {
    "+": ["-", "*"], "-": ["+", "/"], "*": ["+", "/"], "/": ["*", "%"], "%": ["/", "+"],
    "+=": ["-=", "="], "-=": ["+=", "="], "*=": ["+=", "/="], "/=": ["*=", "-="],
    "==": ["!=", "<=", ">="], "!=": ["=="], "<": ["<=", ">"], ">": [">=", "<"], "<=": ["<", ">"],
    "&&": ["||"], "||": ["&&"],
}
METHODS = {
    "nrows": "ncols", "ncols": "nrows", "min": "max", "max": "min", "min_by": "max_by",
    "sum": "product", "product": "sum", "all": "any", "any": "all", "last": "first", "mean": "sum",
    "norm_squared": "norm", "norm": "norm_squared", "div_ceil": "div_euclid", "hypot": "max",
    "signum": "abs", "row_mean_tr": "column_mean", "ceil": "round",
}
# Each pattern, and what may stand in place of a match.
RULES = [
    (r"(?<= )[-+*/%<>=!&|]{1,2}(?= )", lambda text: OPERATORS.get(text, [])),
    (r"(?<=\.)\w+(?=[(:])", lambda text: [METHODS[text]] if text in METHODS else []),
    (r"\.(abs|sqrt|transpose|rev|powi)\(\d?\)", lambda _: [""]),
    (r"(?<=[( ])[!-](?=\w)", lambda _: [""]),
    (r"\.\.=?", lambda text: [".." if text == "..=" else "..="]),
    (r"(?<![\w.])\d+\.\d+", lambda text: [f"{float(text) + 1}", f"{float(text) - 1}"]),
    (r"\b(?<!\d\.)\d+\b(?!\.\d)", lambda text: [str(int(text) + 1), str(int(text) - 1)]),
]
FUNCTION = re.compile(r"^(pub )?fn (\w+)[^(]*\((.*?)\) -> ([^{]*?) \{\n(.*?)^\}", re.S | re.M)
PARAMETER = re.compile(r"(\w+): ([^,]+)")
NOT_BUILT = {"compile_error", "wrong_signature", "missing"}

# Mutants that return what the solution does on every allowed input, each with the reason.
EQUIVALENT = {
    "sum::<f64>() / «x→y».len()": "x and y have one length",
    "/ «actual→predicted».len()": "the two have one length",
    "(0«..→..=»rides.nrows()).flat_map": "the matrix is full before the extra row is asked for",
    "if degree «==→<=» 0": "a usize is never negative",
}


def edits(source):
    """Each mutant that differs from the source in one token, with where and how."""
    for function in FUNCTION.finditer(source):
        types = dict(PARAMETER.findall(function[3]))

        def alike(name, types=types):
            return [other for other in types if other != name and types[other] == types.get(name)]

        for pattern, replacements in [*RULES, (r"(?<!\.)\b\w+\b", alike)]:
            for token in re.compile(pattern).finditer(source, *function.span(5)):
                start, end = token.span()
                before = source[source.rfind("\n", 0, start) + 1 : start].lstrip()
                after = source[end : source.find("\n", end)]
                for new in replacements(token[0]):
                    yield f"{function[2]}: {before}«{token[0]}→{new}»{after}", source[:start] + new + source[end:]


def one_at_a_time(source, variant, call):
    """The source with one numerical function answered by `variant`, for each such function."""
    for function in FUNCTION.finditer(source):
        public, name, parameters, returns, _ = function.groups()
        # A function that picks one of its candidates returns no computed number.
        if public and "f64" in returns and "first_least" not in function[5]:
            callers = re.sub(rf"\b{name}\(", f"exact_{name}(", source)
            body = call(f"variant::{name}", PARAMETER.findall(parameters), returns)
            yield name, f"{callers}\npub fn {name}({parameters}) -> {returns} {{ {body} }}\nmod variant {{\n{variant}}}\n"


def cast(value, kind, to):
    """Rust that converts a value of this type to floats of another width."""
    if "f64" not in kind:
        return value
    if kind.startswith("("):
        return f"{{ let t = {value}; ({', '.join(f't.{i} as {to}' for i in range(kind.count('f64')))}) }}"
    if kind == "&[f64]":
        return f"&{value}.iter().map(|&v| v as {to}).collect::<Vec<_>>()"
    return f"{value} as {to}" if kind == "f64" else f"{'&' * kind.startswith('&')}{value}.map(|v| v as {to})"


def single_precision(source):
    def call(function, parameters, returns):
        arguments = ", ".join(cast(name, kind.strip(), "f32") for name, kind in parameters)
        return cast(f"{function}({arguments})", returns, "f64")

    return one_at_a_time(source, source.replace("f64", "f32"), call)


def jitter(source):
    def call(function, parameters, _):
        return f"{function}({', '.join(name for name, _ in parameters)})"

    def solves(name):
        callees = (other for other in bodies if other != name and re.search(rf"\b{other}\(", bodies[name]))
        return ".cholesky()" in bodies[name] or any(map(solves, callees))

    bodies = {function[2]: function[5] for function in FUNCTION.finditer(source)}
    shifted = ".map_with_location(|i, j, v| if i == j { v + 1e-3 } else { v }).cholesky()"
    mutants = one_at_a_time(source, source.replace(".cholesky()", shifted), call)
    return (mutant for mutant in mutants if solves(mutant[0]))


def statuses(exercise, file_name, sources):
    """The verdicts on each source's code, under a new secret seed."""
    with tempfile.TemporaryDirectory() as scratch:
        submissions, out = Path(scratch, "class"), Path(scratch, "out")
        for number, source in enumerate(sources):
            (submissions / f"m{number}").mkdir(parents=True)
            (submissions / f"m{number}" / file_name).write_text(source)
        command = [GRADER, "grade", submissions, "--out", out, "--exercise", exercise]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        for number in range(len(sources)):
            checks = json.loads((out / f"students/m{number}/result.json").read_text())["exercises"][0]["checks"]
            yield {check["status"] for check in checks if check["kind"] in ("snapshot", "property")}


def measure(spec, independent):
    """How many mutants of each kind met each fate, and those that were missed."""
    file_name = tomllib.loads(spec.read_text())["name"] + ".rs"
    folder = ROOT / "solutions" / spec.stem
    solution = (folder / file_name).read_text()
    kinds = {"one token": edits, "single precision": single_precision, "1e-3 on the diagonal": jitter}
    mutants = [(kind, *mutant) for kind, make in kinds.items() for mutant in make(solution)]
    for path in sorted(folder.glob("independent/*.rs")) if independent else []:
        mutants += [("one token", f"{path.stem}: {how}", text) for how, text in edits(path.read_text())]
    control, *verdicts = statuses(spec.stem, file_name, [solution] + [text for _, _, text in mutants])
    if control != {"passed"}:
        sys.exit(f"The solution of {spec.stem} itself gets {control}.")
    counts, missed = collections.defaultdict(collections.Counter), []
    for (kind, how, _), seen in zip(mutants, verdicts):
        if "fault" in seen or (seen & NOT_BUILT and kind != "one token"):
            sys.exit(f"{spec.stem}, {kind}, {how}: {seen}")
        survived = "equivalent" if any(known in how for known in EQUIVALENT) else "missed"
        fate = "not built" if seen & NOT_BUILT else survived if seen == {"passed"} else "caught"
        counts[kind][fate] += 1
        if fate == "missed":
            missed.append(f"{spec.stem}, {kind}, {how}")
    return counts, missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("exercises", nargs="*", metavar="ID", help="the default is all")
    parser.add_argument("--independent", action="store_true", help="mutate the independent solutions too")
    options = parser.parse_args()
    ids = options.exercises or sorted(path.name for path in (ROOT / "solutions").iterdir())
    print("| Exercise | Mutation | Mutants that compile | Caught | Equivalent | Missed |\n|---|---|--:|--:|--:|--:|")
    all_missed = []
    for exercise in ids:
        counts, missed = measure(ROOT / f"grader-config/{exercise}.toml", options.independent)
        for kind, count in counts.items():
            cells = [count[fate] for fate in ("caught", "equivalent", "missed")]
            print(f"| {exercise} | {kind} | {' | '.join(map(str, [sum(cells), *cells]))} |", flush=True)
        all_missed += missed
    for mutant in all_missed:
        print(f"Missed: {mutant}", file=sys.stderr)
    sys.exit(1 if all_missed else 0)


if __name__ == "__main__":
    main()
