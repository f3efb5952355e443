"""Generates a class for the built-in course, and checks the scores that it gets.

Every Rust file differs from every other, and from those of earlier runs, so no build is found in a cache.
"""

import json
import random
import re
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SPECS = {path.stem: tomllib.loads(path.read_text()) for path in sorted(ROOT.glob("grader-config/[0-9]*.toml"))}
# Of every hundred files.
MIX = {"right": 60, "mistaken": 30, "not compiling": 5, "missing": 4, "looping": 1}
FUNCTION = re.compile(r"^(?:///.*\n)*(pub )?fn (\w+)[\s\S]*?^}\n", re.MULTILINE)
ANSWER = re.compile(r"(```answer (\w+)\n)([\s\S]*?)(\n```)")
WRITTEN = ["", "See my scan.", "LASSO מאפס פרמטרים, כי המשיכה $\\eta\\lambda$ קבועה.", "<b>It overfits</b>, as $x^2 \\ge 0$."]


@dataclass
class Work:
    """One student's exercise, and what is wrong with it."""

    student: str
    exercise: str
    kind: str
    code: str | None
    # The name of the mistake, or of the function that is broken.
    fault: str | None
    wrong_answers: set[str]


def functions(source: str) -> dict[str, str]:
    return {match[2]: match[0] for match in FUNCTION.finditer(source)}


def with_statement(function: str, statement: str) -> str:
    return function.replace("{\n", f"{{\n    {statement}\n", 1)


def code(exercise: str, kind: str, draw: random.Random, salt: int) -> tuple[str | None, str | None]:
    folder = ROOT / "solutions" / exercise
    solution = folder / f"{SPECS[exercise]['name']}.rs"
    source = (solution if kind == "mistaken" else draw.choice([solution, *sorted(folder.glob("independent/*.rs"))])).read_text()
    own, fault = functions(source), None
    public = [match[2] for match in FUNCTION.finditer(solution.read_text()) if match[1]]
    if kind == "missing":
        return None, None
    if kind == "mistaken":
        mistake = draw.choice(sorted(folder.glob("mistakes/*.rs"))).read_text()
        own, fault = own | functions(mistake), mistake.splitlines()[0].removeprefix("//! ")
    elif kind != "right":
        fault = draw.choice(public)
        broken = {"looping": "while std::hint::black_box(true) {}", "not compiling": 'let count: usize = "three";'}
        own[fault] = with_statement(own[fault], broken[kind])
    for name in public:
        own[name] = with_statement(own[name], f"std::hint::black_box({draw.getrandbits(32) + salt}_u64);")
    return FUNCTION.sub("", source).rstrip() + "\n\n" + "\n".join(draw.sample(list(own.values()), len(own))), fault


def worksheet(exercise: str, draw: random.Random) -> tuple[str, set[str]]:
    spec = SPECS[exercise]
    answers = dict(draw.choice(spec["mistake"])["answers"]) if "mistake" in spec and draw.random() < 0.3 else {}
    wrong = set(answers)
    for answer in spec.get("answer", []):
        if answer["type"] == "manual" and draw.random() < 0.8:
            answers[answer["key"]] = draw.choice([*WRITTEN, f"My own reason, number {draw.getrandbits(20)}."])
    solved = (ROOT / "solutions" / exercise / f"{spec['name']}.md").read_text()
    return ANSWER.sub(lambda block: block[1] + answers.get(block[2], block[3]) + block[4], solved), wrong


def generate(folder: Path, size: int, exercises: list[str]) -> list[Work]:
    """A folder per student. Each hundred students have the same mix."""
    draw, salt, everything = random.Random(1), time.time_ns(), []
    kinds = [kind for kind, share in MIX.items() for _ in range(share)]
    for exercise in exercises:
        for number in range(size):
            if number % len(kinds) == 0:
                draw.shuffle(kinds)
            student, kind = f"{number:06}", kinds[number % len(kinds)]
            stem = folder / student / SPECS[exercise]["name"]
            stem.parent.mkdir(parents=True, exist_ok=True)
            (source, fault), (text, wrong) = code(exercise, kind, draw, salt), worksheet(exercise, draw)
            if source:
                stem.with_suffix(".rs").write_text(source)
            stem.with_suffix(".md").write_text(text)
            everything.append(Work(student, exercise, kind, source, fault, wrong))
    return everything


def surprises(out: Path, everything: list[Work]) -> list[str]:
    """The results that are not as the generator meant.

    A broken function loses exactly its own checks, and a wrong answer its own. A known mistake is named,
    loses points, and loses the same checks for everyone who makes it.
    """
    found, lost_by_mistake = [], {}
    for work in everything:
        results = json.loads((out / "students" / work.student / "result.json").read_text())["exercises"]
        result = next(result for result in results if result["id"] == work.exercise)
        checks = [check for check in result["checks"] if check["kind"] in ("snapshot", "property")]
        lost = {check["name"] for check in checks if check["status"] != "passed"}
        if work.kind == "mistaken":
            is_named = any(check["mistake"] == work.fault for check in checks)
            expected = lost_by_mistake.setdefault((work.exercise, work.fault), lost) if is_named else {f"({work.fault})"}
        else:
            expected = {check["name"] for check in checks if work.kind == "missing" or check["subject"] == work.fault}
        spec = SPECS[work.exercise]
        points = sum(check["points"] for check in spec["check"] if check["name"] not in expected)
        points += sum(one["points"] for one in spec.get("answer", []) if one["type"] != "manual" and one["key"] not in work.wrong_answers)
        if lost != expected or abs(result["score"] - points) > 1e-6:
            found.append(f"{work.student} {work.exercise}, {work.kind} ({work.fault}): {result['score']} for {points}; {lost ^ expected}")
    return found
