"""The case files of testdata/admission/, in which a case is an edit to a base object.

An edit maps dotted paths to values. `!absent` removes a field, and `!repeat [text, count]` stands for a long string.
"""

import copy
import json
import re
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from kubeapi import Json

import yaml

DATA = Path(__file__).resolve().parent.parent / "testdata/admission"
ABSENT = object()

# Field names and list indexes.
FieldPath = tuple[str | int, ...]
Edit = dict[FieldPath, Any]


class CaseLoader(yaml.SafeLoader):
    """YAML with the two tags of case files."""


def repeat(loader: CaseLoader, node: yaml.Node) -> dict[str, list[Any]]:
    assert isinstance(node, yaml.SequenceNode), "!repeat takes [text, count]"
    return {"$repeat": loader.construct_sequence(node)}


CaseLoader.add_constructor("!absent", lambda loader, node: ABSENT)
CaseLoader.add_constructor("!repeat", repeat)


def documents(pattern: str) -> Iterator[Json]:
    for file in sorted(DATA.glob(pattern)):
        yield from yaml.load_all(file.read_text(), CaseLoader)


def expanded(value: Any) -> Any:
    match value:
        case {"$repeat": [text, count]}:
            return text * count
        case dict():
            return {key: expanded(item) for key, item in value.items()}
        case list():
            return [expanded(item) for item in value]
    return value


def parse_edit(edit: Json, start: str = "") -> Edit:
    def steps(path: str) -> FieldPath:
        return tuple(int(step) if step.isdigit() else step for step in f"{start}.{path}".strip(".").split("."))

    return {steps(path): value for path, value in edit.items()}


def edited(base: Json, edit: Edit) -> Json:
    result: Json = json.loads(json.dumps(base))
    for (*parents, last), value in edit.items():
        parent: Any = result
        for step in parents:
            parent = parent[step] if isinstance(step, int) else parent.setdefault(step, {})
        if value is ABSENT:
            del parent[last]
        else:
            parent[last] = copy.deepcopy(value)
    return result


def install_crds() -> None:
    subprocess.run(["kubectl", "apply", "--server-side", "-f", DATA / "crds.yaml"], check=True)
    subprocess.run(["kubectl", "wait", "--for=condition=Established", "-f", DATA / "crds.yaml"], check=True)


def without_uids(text: str) -> str:
    return re.sub(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", "uid", text)


def save(name: str, records: Iterable[Json]) -> None:
    """Writes one record on each line, without the uids that differ from one run to the next."""
    lines = [json.dumps(record, separators=(",", ":"), ensure_ascii=False) + "\n" for record in records]
    (DATA / name).write_text(without_uids("".join(lines)))
    print(f"recorded {len(lines)} lines in {name}")
