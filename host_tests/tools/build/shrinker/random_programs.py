"""Small random programs. They share so few names that one often hides another."""

import random
from textwrap import indent

from tools.build.shrinker.running import program

VARIABLES = ["a", "b", "size", "total", "max"]  # the first two are also the shrinker's short names
CONSTANTS = ["N", "_M", "WORD", "_ROW"]
LITERALS = ["0", "3", "-2", "True", "False", "1 << 31", "7 - 9 * 2", "-7 // 2"]

# Ways to import, each with expressions that it allows.
IMPORTS = {
    "from pkg.limits import FAR": ["FAR"],
    "from pkg.limits import FAR as DISTANT": ["DISTANT"],
    "from pkg.limits import NEAR, bump": ["NEAR", "bump()"],
    "from pkg import limits": ["limits.FAR", "limits.NEAR"],
    "from pkg import limits as lim": ["lim.FAR", "lim.count", "getattr(lim, 'NEAR')"],
    "import pkg.limits": ["pkg.limits.FAR", "pkg.limits.bump()"],
    "from pkg.relay import OWN": ["OWN"],
    "from pkg.relay import NEAR as PASSED_ON": ["PASSED_ON"],
    "from pkg import relay": ["relay.OWN", "relay.NEAR"],
    "from pkg import relay as rel": ["rel.NEAR", "getattr(rel, 'NEAR')"],
    "from pkg.limits import FAR; import pkg": ["pkg.limits.bump()"],
    "from fuss_firmware import built": ["built.SMALL"],
}
LIMITS = """
FAR: Final = {}
NEAR: Final = FAR - 1
count = 0
def bump():
    global count
    count += 1
    return count
"""
# What a module may do as it is imported. The first changes nothing.
RELAY_ENDINGS = [
    "seen = 0",
    "seen = limits.count",
    "from pkg.limits import count as seen",
    "from log import note\nseen = note('relay')",
]
LOG = """
notes = []
def note(value):
    notes.append(repr(value))
    return value
def listed(generator):
    return lambda *values: len(list(generator(*values)))
"""


class Writer:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.known = ["SMALL", "MONO"]  # expressions that work anywhere from now on
        self.callables = []  # how to name each, and its parameters
        self.count = 0

    def sources(self):
        lines = [
            "from log import listed, note, notes as out",
            "from fuss_firmware.built import MONO, SMALL",
        ]
        for statement in self.chance.sample(list(IMPORTS), 3):
            lines.append(statement)
            self.known += self.chance.sample(IMPORTS[statement], 1)
        lines += [f"{name} = {10 + at}" for at, name in enumerate(VARIABLES)]
        for name in CONSTANTS:
            lines += [self.constant(name), self.guarded(self.statement(2, "module"))]
        lines += [self.guarded(f"note({self.call(1, *known)})") for known in self.callables]
        if self.chance.random() < 0.1:
            lines.append("if SMALL:\n N = 60")
        lines += [self.guarded(f"note({name})") for name in VARIABLES + CONSTANTS]
        lines += [
            "from pkg.limits import bump",
            "bump()",
            "from pkg.relay import seen",
            "note(seen)",
        ]
        relay = "from pkg import limits\nfrom pkg.limits import NEAR\nOWN: Final = NEAR * 2\n"
        return program(
            "\n".join(lines),
            log=LOG,
            pkg__=self.pick(
                ["", "", "", "from pkg.limits import FAR\nfrom log import note\nnote(FAR)"]
            ),
            pkg__limits=LIMITS.format(self.pick(LITERALS)),
            pkg__relay=relay + self.pick(RELAY_ENDINGS),
        )

    def constant(self, name):
        value, use = {
            "WORD": (repr(self.pick(["", "size", "it's\n  é"])), "len(note(WORD))"),
            "_ROW": (self.pick(["(1, -2)", "b'\\x80'", "(N, (_M,))"]), "_ROW[0]"),
        }.get(name, (self.pick([*LITERALS, self.pick(self.known)]), name))
        self.known.append(use)
        return f"{name}{self.pick([': Final', ': Final', ''])} = {value}"

    def guarded(self, statement):
        return f"try:\n{indent(statement, ' ')}\nexcept Exception as error:\n note(type(error))"

    def variable(self):
        """Now and then a constant's name, which may be bound again or read too early."""
        return self.pick(CONSTANTS[:2] if self.chance.random() < 0.004 else VARIABLES)

    def expression(self, depth):
        if depth == 0:
            return self.pick([self.variable(), self.variable(), self.pick(self.known), "1"])
        x, y, z = (self.expression(depth - 1) for _ in range(3))
        name, flag = self.variable(), self.pick(self.known)
        forms = [
            f"({x} {self.pick(['+', '-', '<', '==', 'and', 'or'])} {y})",
            f"({flag} {self.pick(['and', 'or'])} note({x}))",
            f"({x} if {self.pick([z, flag, f'not {flag}'])} else {y})",
            f"({flag} ** 2 - {flag}.real)",
            f"sum([{x} for {name} in ({y}, 2) if {z}])",
            f"sum({x} for {name} in [{y}])",
            f"(lambda {name}={x}: {y})()",
            f"(lambda {name}: {x})({name}={y})",
            f'len(note(f"{{{self.variable()}=}} {{{flag}:>3}}"))',
        ]
        if self.callables:
            forms += [self.call(depth - 1, *self.pick(self.callables))] * 2
        return self.pick(forms)

    def call(self, depth, function, parameters):
        values = [self.expression(depth) for _ in parameters]
        pairs = list(zip(parameters, values, strict=True))
        by_position = ", ".join(values)
        by_keyword = ", ".join(f"{name}={value}" for name, value in pairs)
        by_dict = "**{" + ", ".join(f"{name!r}: {value}" for name, value in pairs) + "}"
        (arguments,) = self.chance.choices([by_position, by_keyword, by_dict], [40, 8, 1])
        return f"{function}({arguments})"

    def block(self, depth, scope):
        statements = [self.statement(depth, scope) for _ in range(self.chance.randint(1, 2))]
        return indent("\n".join(statements), " ")

    def statement(self, depth, scope):
        """`scope` is "module", or else a variable of the function that the statement is in."""
        name, value = self.variable(), self.expression(self.chance.randint(0, 2))
        kinds = ["note", "assign"] if depth == 0 else ["assign", "if", "for", "try", "def", "def"]
        match self.pick([*kinds, "class", "def", "def"] if scope == "module" and depth else kinds):
            case "note":
                return f"note({value})"
            case "assign":
                own = name if scope == "module" else scope  # no other may be annotated
                forms = [f"{name} = {value}", f"{own}: int = {value}", f"note({name} := {value})"]
                return self.pick([*forms, *forms, f"{name} += {value}", f"{own}: int", "WORD"])
            case "if":
                test = self.pick(["SMALL", "not MONO", "SMALL and MONO", "MONO or " + value, value])
                yes, no = self.block(depth - 1, scope), self.block(depth - 1, scope)
                return f"if {test}:\n{yes}" + self.pick(["", f"\nelse:\n{no}"])
            case "for":
                return f"for {name} in ({value}, 5):\n{self.block(depth - 1, scope)}"
            case "try":
                body, error = self.block(depth - 1, scope), "error" if scope == "module" else name
                return f"try:\n{body}\n 1 // {value}\nexcept Exception as {error}:\n note(0)"
            case "class":
                return self.class_(depth)
            case _:
                return self.function(depth, scope)

    def function(self, depth, scope, owner=""):
        self.count += 1
        name, outer_callables = f"f{self.count}", self.callables[:]
        shared, local, *parameters = self.chance.sample(VARIABLES, self.chance.randint(2, 4))
        head = ["self"] * bool(owner) + [f"{parameter}: int" for parameter in parameters]
        if parameters and self.chance.random() < 0.3:
            head[-1] += " = " + self.expression(0)
        sharing = ["pass", '"""Why."""', f"global {shared}"]
        sharing += [f"nonlocal {scope}"] * 3 if scope not in ("module", local, *parameters) else []
        first = self.pick([f"{local} = 4"] * 20 + [f"{local}: int", f"if SMALL:\n  {local} = 6"])
        sharing, body = self.pick(sharing), self.block(depth - 1, scope=local)
        result = self.expression(1)
        endings = [f"return {result}"] * 8 + [f"if MONO:\n  yield 1\n return {result}"]
        ending = self.pick([f"self._kept = {result}\n return self._kept"] if owner else endings)
        self.callables = [*outer_callables, (f"{owner}{name}", parameters)]
        if "yield" in ending:
            self.callables[-1] = (f"listed({name})", parameters)
        return f"def {name}({', '.join(head)}):\n {sharing}\n {first}\n{body}\n {ending}"

    def class_(self, depth):
        self.count += 1
        name, field = f"C{self.count}", f"{self.variable()} = {self.expression(1)}"
        method = self.function(depth, "module", owner=f"{name}().")
        return f"class {name}:\n {field}\n{indent(method, ' ')}"
