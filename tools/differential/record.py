"""Generates templates, asks the Go oracle for its answers, and prints both as conformance cases."""

import argparse
import json
import random
import re
import subprocess
import sys

from samples import DATA, Json
from templates import Generator

MISSING_KEY_MODES = ("error", "default", "zero")

# Answers that a damaged template can stumble on, and that are not the target's. README.md says why.
INCOMPARABLE = {
    "out": re.compile(r"\b0x[0-9a-f]{10,12}(?![0-9a-f])"),
    "error": re.compile("Invalid Semantic Version|improper constraint|\ufffd\ufffd"),
}


def make_case(seed: int, number: int) -> dict[str, Json]:
    """Each case has a seed of its own, so its id is enough to make it again."""
    case_id = f"differential/{seed}-{number}"
    chance = random.Random(case_id)
    template = Generator(chance).template()
    data = {key: value for key, value in DATA.items() if key in template}
    return {"id": case_id, "template": template, "data": data, "missingkey": chance.choice(MISSING_KEY_MODES)}


def ask(oracle: str, cases: list[dict[str, Json]]) -> list[dict[str, Json]]:
    requests = "".join(json.dumps(case) + "\n" for case in cases)
    done = subprocess.run([oracle], input=requests.encode(), capture_output=True, check=False)
    answers: list[dict[str, Json]] = [json.loads(line) for line in done.stdout.splitlines()]
    if len(answers) < len(cases):
        sys.exit(f"the oracle died on {json.dumps(cases[len(answers)])}\n{done.stderr.decode()[:400]}")
    return answers


def is_comparable(case: dict[str, Json]) -> bool:
    return not any(pattern.search(str(case.get(key))) for key, pattern in INCOMPARABLE.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--oracle", required=True, help="the program that tools/oracle/build makes")
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--seed", type=int, required=True)
    options = parser.parse_args()

    cases = [make_case(options.seed, number) for number in range(options.count)]
    answered = [case | answer for case, answer in zip(cases, ask(options.oracle, cases), strict=True)]
    kept = [case for case in answered if is_comparable(case)]
    for case in kept:
        print(json.dumps(case, separators=(",", ":")))
    failures = sum("error" in case for case in kept)
    print(f"{len(kept)} cases, of which Go fails {failures}; {len(cases) - len(kept)} left out", file=sys.stderr)


if __name__ == "__main__":
    main()
