"""Random templates: most are sound, some are damaged, and some are token soup."""

from expressions import PLAIN_KINDS, Expressions
from samples import FRAGMENTS, TEXTS

RESULT_KINDS = ["string"] * 4 + ["number", "bool", "bool", "list", "list", "map", "any", "any", "int", "parsed"]
VARIABLES = ["$a", "$b", "$c"]
OBSERVERS = ["", "", " | toJson", ' | printf "%#v"', ' | printf "%T %[1]v"']


class Generator(Expressions):
    def template(self) -> str:
        if self.sometimes(0.05):
            return "{{" + "".join(self.chance.choices(FRAGMENTS, k=self.chance.randrange(1, 8))) + "}}"
        if self.sometimes(0.55):
            return self.tag(self.printed(self.chance.randrange(1, 4)))
        text = self.definition() + self.body(3, in_loop=False)
        return self.damaged(text) if self.sometimes(0.25) else text

    def damaged(self, text: str) -> str:
        place = self.chance.randrange(len(text))
        inserted = self.chance.choice(FRAGMENTS) if self.sometimes(0.7) else ""
        return text[:place] + inserted + text[place + self.chance.choice([0, 0, 1, 2, len(text)]) :]

    def tag(self, inside: str) -> str:
        return (
            self.chance.choice(["{{", "{{ ", "{{ ", "{{- ", "{{\n"])
            + inside
            + self.chance.choice(["}}", " }}", " }}", " -}}", " \n-}}"])
        )

    def printed(self, depth: int) -> str:
        if self.sometimes(0.05):
            return self.member(depth)
        if self.sometimes(0.01):
            return self.in_sorted_order(depth)
        if self.sometimes(0.2):
            return self.printf(1)
        return self.pipeline(self.chance.choice(RESULT_KINDS), depth) + self.chance.choice(OBSERVERS)

    def definition(self) -> str:
        if self.sometimes(0.75):
            return ""
        return self.tag('define "t"') + self.separate_body() + self.tag("end")

    def separate_body(self) -> str:
        """The body of a `define` or a `block`, which sees no outer variable and calls no template."""
        inner = Generator(self.chance)
        return self.chance.choice([" ", inner.tag("."), inner.tag("$.a"), inner.tag(inner.printed(1))])

    def body(self, depth: int, in_loop: bool) -> str:
        return "".join(self.node(depth, in_loop) for _ in range(self.chance.randrange(1, 4)))

    def node(self, depth: int, in_loop: bool) -> str:
        choices = ["text", "text", "print", "print", "variable", "declare", "declare", "assign", "comment", "template"]
        choices += ["if", "with", "range", "range"] if depth > 0 else []
        match self.chance.choice(choices + (["exit"] if in_loop else [])):
            case "print":
                return self.tag(self.printed(self.chance.randrange(2)))
            case "variable":
                names = [name for name, _ in self.variables]
                return self.tag(self.chance.choice([".", *names]) + self.chance.choice(["", "", "", ".a"]))
            case "declare":
                return self.tag(self.declaration())
            case "assign" if self.variables:
                name, kind = self.chance.choice(self.variables)
                return self.tag(f"{name} = {self.pipeline(kind, self.chance.randrange(2))}")
            case "comment":
                return self.chance.choice(["{{/* c */}}", "{{- /* }} \n */ -}}", "{{/**/ -}}"])
            case "template" if self.sometimes(0.4):
                return self.invocation()
            case "exit":
                return self.tag(self.chance.choice(["break", "continue"]))
            case ("if" | "with" | "range") as keyword:
                return self.branch(keyword, depth, in_loop)
            case _:
                return self.chance.choice(TEXTS)

    def declaration(self) -> str:
        name, kind = self.chance.choice(VARIABLES), self.chance.choice(PLAIN_KINDS)
        text = f"{name} := {self.pipeline(kind, self.chance.randrange(2))}"
        self.declare(name, kind)
        if self.sometimes(0.1):
            return f"{self.chance.choice(['and', 'or'])} {self.operand('bool', 0)} ({text})"
        return text

    def declare(self, name: str, kind: str) -> None:
        self.variables = [variable for variable in self.variables if variable[0] != name] + [(name, kind)]

    def invocation(self) -> str:
        data = self.chance.choice([".", "$", self.operand("any", 1)])
        if self.sometimes(0.6):
            name = self.chance.choice("tuvw")
            return self.tag(f'block "{name}" {data}') + self.separate_body() + self.tag("end")
        return self.tag(f'template "t" {self.chance.choice(["", data])}')

    def branch(self, keyword: str, depth: int, in_loop: bool) -> str:
        outer = self.variables, self.is_dot_moved
        text = self.tag(f"range {self.range_header()}" if keyword == "range" else f"{keyword} {self.condition()}")
        self.is_dot_moved |= keyword != "if"
        text += self.body(depth - 1, in_loop or keyword == "range")
        if keyword != "range" and self.sometimes(0.2):
            text += self.tag(f"else {keyword} {self.condition()}") + self.body(depth - 1, in_loop)
        if self.sometimes(0.4):
            text += self.tag("else") + self.body(depth - 1, in_loop)
        self.variables, self.is_dot_moved = outer
        return text + self.tag("end")

    def condition(self) -> str:
        if self.sometimes(0.2):
            return self.declaration()
        return self.pipeline(self.chance.choice(["bool", "any"]), self.chance.randrange(2))

    def range_header(self) -> str:
        """The subject is a constant, a field or a call, and never a variable, which could hold a huge integer."""
        variables, self.variables = self.variables, []
        kind = self.chance.choice(["list", "list", "list", "map", "map", "small", "nil", "bool"])
        subject = self.pipeline(kind, self.chance.randrange(2))
        self.variables = variables
        names = self.chance.choices(VARIABLES, k=self.chance.randrange(3))
        for name in names:
            self.declare(name, "any")
        return f"{', '.join(names)} {'=' if self.sometimes(0.1) else ':='} {subject}" if names else subject
