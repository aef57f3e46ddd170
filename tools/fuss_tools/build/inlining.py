"""Putting literals in place of names, so that the device keeps no name for a mere number.

On the chip every name is interned for good, and every imported constant takes a slot in its
module. Here go the names of built.pyi, and each constant that is a whole number.
"""

import ast
from collections.abc import Mapping
from typing import Any

from fuss_tools.build.names import Names, UnknownNameError
from fuss_tools.errors import FussError

_BUILT = "fuss_firmware.built"
_PUBLIC = "fuss_engine."  # its constants stay defined, for other programs on the device
_MAY_CALL = {"range": range, "len": len, "const": int}


class Program:
    """Our modules, by name, after `slimming.stripped`."""

    def __init__(self, trees: Mapping[str, ast.Module], names: Names) -> None:
        self._trees, self.names = trees, names
        self._constants: dict[str, dict[str, Any]] = {_BUILT: names.facts()}

    def __contains__(self, module: str | None) -> bool:
        return module in self._trees or module == _BUILT

    def constants(self, module: str) -> dict[str, Any]:
        """Those that a module defines or imports, and that get inlined."""
        if module not in self._constants:
            self._constants[module] = {}
            inliner = _Inliner(self, module)
            inliner.visit(self._trees[module])
            _drop_unused_imports(self._trees[module], self)
            self._constants[module] = inliner.inlined
        return self._constants[module]

    def inline(self) -> None:
        for module in self._trees:
            self.constants(module)


class _Inliner(ast.NodeTransformer):
    def __init__(self, program: Program, module: str) -> None:
        self._program, self._module = program, module
        self.inlined: dict[str, Any] = {}
        self._other_constants: dict[str, Any] = {}
        self._imported_modules: dict[str, str] = {}
        self._markers = {"say": "text"}

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        source = node.module or ""
        for alias in node.names if source in self._program else ():
            name = alias.asname or alias.name
            if f"{source}.{alias.name}" in self._program:
                self._imported_modules[name] = f"{source}.{alias.name}"
            elif alias.name in (constants := self._program.constants(source)):
                self.inlined[name] = constants[alias.name]
            elif source == _BUILT:
                self._markers[name] = alias.name
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        self.generic_visit(node)
        names = [part.id for part in ast.walk(node.targets[0]) if isinstance(part, ast.Name)]
        if node.col_offset or not all(name.isupper() for name in names):
            return node
        known = {**self._other_constants}
        try:
            exec(ast.unparse(node), {"__builtins__": _MAY_CALL}, known)
        except NameError:
            return node
        values = {name: known[name] for name in names}
        if not all(isinstance(value, int) for value in values.values()):
            self._other_constants |= values
            return node
        self.inlined |= values
        is_public = self._module.startswith(_PUBLIC) and not names[0].startswith("_")
        return node if is_public else None

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self.inlined and isinstance(node.ctx, ast.Load):
            return _literal(self.inlined[node.id], node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if node.attr.isupper() and node.attr in (constants := self._constants_of(node.value)):
            return _literal(constants[node.attr], node)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        try:
            match node:
                case ast.Call(ast.Name("say") | ast.Attribute(attr="say" | "_say"), [name]):
                    node.args = [self._text(name)]
                case ast.Call(ast.Name(marker), [name, *more]) if marker in self._markers:
                    return self._resolved(self._markers[marker], name, more)
        except UnknownNameError as error:
            raise FussError(f"{self._module}, line {node.lineno}: {error}") from error
        return node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        """A branch that this screen never takes may name what only another screen has."""
        node.test = self.visit(node.test)
        if isinstance(node.test, ast.Constant):
            taken = ast.Module(node.body if node.test.value else node.orelse, [])
            self.generic_visit(taken)
            return taken.body or ast.copy_location(ast.Pass(), node)
        return self.generic_visit(node)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        node.test = self.visit(node.test)
        if isinstance(node.test, ast.Constant):
            return self.visit(node.body if node.test.value else node.orelse)
        return self.generic_visit(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        while len(node.values) > 1 and isinstance(first := node.values[0], ast.Constant):
            if bool(first.value) == isinstance(node.op, ast.Or):
                return first
            del node.values[0]
        return node if len(node.values) > 1 else node.values[0]

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not) and isinstance(node.operand, ast.Constant):
            return _literal(not node.operand.value, node)
        return node

    def _constants_of(self, module: ast.expr) -> dict[str, Any]:
        name = self._imported_modules.get(module.id) if isinstance(module, ast.Name) else None
        return self._program.constants(name) if name else {}

    def _text(self, name: ast.expr) -> ast.expr:
        match name:
            case ast.Constant(str(words)):
                return _literal(self._program.names.text(words), name)
            case ast.IfExp():
                name.body, name.orelse = self._text(name.body), self._text(name.orelse)
        return name

    def _resolved(self, marker: str, name: ast.expr, more: list[ast.expr]) -> ast.expr:
        if not (isinstance(name, ast.Constant) and isinstance(name.value, str)):
            raise UnknownNameError(f"{marker}() takes a name in quotes")
        names = self._program.names
        if marker == "go":
            return ast.Tuple([_literal(names.go(name.value), name), *more], ast.Load())
        return _literal(getattr(names, marker)(name.value, *map(self._constants_of, more)), name)


def _literal(value: object, place: ast.AST) -> ast.expr:
    return ast.copy_location(ast.parse(repr(value), mode="eval").body, place)


def _drop_unused_imports(tree: ast.Module, program: Program) -> None:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    for node in ast.walk(tree):
        for part in ("body", "orelse"):
            statements = getattr(node, part, None)
            for statement in list(statements) if isinstance(statements, list) else ():
                if isinstance(statement, ast.ImportFrom) and statement.module in program:
                    statement.names = [
                        alias
                        for alias in statement.names
                        if (alias.asname or alias.name) in used and statement.module != _BUILT
                    ]
                    if not statement.names:
                        statements.remove(statement)  # type: ignore[union-attr]
