"""Random expressions, mostly of the kind that is asked for."""

import json
import random
import re

from samples import CONSTANTS, FIELDS
from signatures import MEMBERS, SIGNATURES, Signature

PLAIN_KINDS = ["string", "string", "int", "float", "number", "bool", "list", "map", "nil"]
VERBS = "vvvsssdddqqxxXffeEgGtTcUboOFw%!é"


class Expressions:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.variables: list[tuple[str, str]] = []
        self.is_dot_moved = False

    def sometimes(self, probability: float) -> bool:
        return self.chance.random() < probability

    def pipeline(self, kind: str, depth: int) -> str:
        """An expression without parentheses around it."""
        if depth > 0 and kind == "string" and self.sometimes(0.2):
            return self.printf(depth)
        if depth > 0 and kind in SIGNATURES:
            return self.call(self.chance.choice(SIGNATURES[kind]), depth)
        return self.operand(kind, depth)

    def call(self, signature: Signature, depth: int) -> str:
        arguments = [
            self.argument(parameter.rstrip("*"), depth - 1)
            for parameter in signature.parameters
            for _ in range(self.chance.randrange(4) if parameter.endswith("*") else 1)
        ]
        if arguments and self.sometimes(0.01):
            arguments = arguments[:-1] if self.sometimes(0.5) else [*arguments, "1"]
        if arguments and self.sometimes(0.3):
            return f"{arguments[-1]} | {' '.join([signature.name, *arguments[:-1]])}"
        return " ".join([signature.name, *arguments])

    def argument(self, parameter: str, depth: int) -> str:
        if parameter.startswith("!"):
            return self.exact(parameter[1:], depth)
        return self.operand("any" if self.sometimes(0.03) else parameter, depth)

    def exact(self, kind: str, depth: int) -> str:
        match kind:
            case "copy":
                return f"(deepCopy (list {self.operand('any', depth)}) | first)"
            case "copied":
                return f"(deepCopy {self.operand('map', depth)})"
            case "flat":
                return f"(dict {self.constant('key')} {self.constant(self.chance.choice(['string', 'int', 'bool']))})"
            case "unshared":
                return self.constant("list")
            case "semver":
                return f"(semver {self.constant('version')})"
            case "time" if depth > 0 and self.sometimes(0.4):
                return f"({self.pipeline('time', depth)})"
            case _:
                return self.constant(kind)

    def operand(self, kind: str, depth: int) -> str:
        if kind == "any":
            if depth > 0 and self.sometimes(0.3):
                fields = self.chance.choice([".a", ".b.c"]) if self.sometimes(0.1) else ""
                return f"({self.pipeline('any', depth)}){fields}"
            if self.sometimes(0.15):
                return self.chance.choice([".", self.constant("odd"), *(name for name, _ in self.variables)])
            kind = self.chance.choice(PLAIN_KINDS)
        if kind == "parsed":
            return f"(urlParse {self.constant('url')})"
        if depth > 0 and kind in SIGNATURES and self.sometimes(0.5):
            return f"({self.pipeline(kind, depth)})"
        variables = [name for name, held in self.variables if held == kind]
        if variables and self.sometimes(0.6):
            return self.chance.choice(variables)
        if kind in FIELDS and (kind == "nil" or self.sometimes(0.4)):
            return ("$" if self.is_dot_moved or self.sometimes(0.1) else "") + self.chance.choice(FIELDS[kind])
        return self.constant(self.chance.choice(["int", "small", "float"]) if kind == "number" else kind)

    def constant(self, kind: str) -> str:
        return self.chance.choice(CONSTANTS[kind])

    def member(self, depth: int) -> str:
        """A field or a method of a time or a version."""
        kind = self.chance.choice(list(MEMBERS))
        member = re.sub(r"\{(\w+)\}", lambda match: self.exact(match[1], 0), self.chance.choice(MEMBERS[kind]))
        return self.exact(kind, depth) + member + self.chance.choice(["", "", " | toJson", " | typeOf", " | quote"])

    def in_sorted_order(self, depth: int) -> str:
        """Go gives the keys and the values of a map in any order."""
        return f"{self.chance.choice(['keys', 'values'])} {self.operand('map', depth)} | sortAlpha"

    def printf(self, depth: int) -> str:
        count = self.chance.randrange(1, 4)
        text = self.chance.choice(["", "|", " é"]).join(self.directive() for _ in range(count))
        count += text.count("*") + self.chance.choice([0] * 8 + [-1, 1])
        arguments = [self.operand("any", depth - 1) for _ in range(count)]
        if "*" in text:
            arguments = [self.constant("small") if self.sometimes(0.6) else "1.5" for _ in arguments]
        return " ".join(["printf", json.dumps(text, ensure_ascii=False), *arguments])

    def directive(self) -> str:
        def optional(probability: float, *choices: str) -> str:
            return self.chance.choice(choices) if self.sometimes(probability) else ""

        def index() -> str:
            return optional(0.04, "[1]", "[2]", "[0]", "[9]", "[x]", "[", "[]")

        flags = "".join(flag for flag in "+-# 0" if self.sometimes(0.15))
        width = optional(0.4, "1", "3", "6", "8", "12", "25", "*")
        precision = optional(0.35, ".", ".0", ".1", ".2", ".3", ".7", ".15", ".20", ".*")
        return f"%{flags}{index()}{width}{precision}{index()}{optional(0.98, *VERBS)}"
