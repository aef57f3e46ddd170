"""Rewrites one module: known values go in, and annotations and skipped branches go out."""

import ast
from collections.abc import Callable, Mapping
from typing import Any

from fuss_tools.build.shrinker.syntax import Module, names_read, own_bindings

BUILT = "fuss_firmware.built"
_TRANSLATE = "fuss_firmware.assets.texts", "translate"  # it takes a text's id as well as its name
_BY_NAME = {"getattr", "hasattr", "setattr", "delattr", "dir"}

Origin = tuple[str, str]  # a module, and a name in it
Exports = Callable[[str], Mapping[str, Any]]  # a module's constants, by its name


class Rewriter(ast.NodeTransformer):
    def __init__(self, module: Module, imports: Mapping[str, Origin], exports_of: Exports) -> None:
        """`imports` holds only names that the module binds just once."""
        self._module, self._imports, self._exports_of = module, imports, exports_of

    def rewrite_block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block = ast.Module(statements, [])
        self.generic_visit(block)
        return block.body

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        self.generic_visit(node)
        return None if isinstance(node.value, ast.Constant) else node  # such as a docstring

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if node.module == "__future__" else node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        node.value = self.visit(node.value)  # in place, for the Inliner reads it afterwards
        return ast.copy_location(ast.Assign([self.visit(node.target)], node.value), node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        """A variable that lost its last assignment would become that of an outer scope."""
        node.returns, before = None, dict(own_bindings(node))
        self.generic_visit(node)
        used = names_read(node)
        for inner in ast.walk(node):
            if isinstance(inner, ast.Nonlocal):
                used.update(inner.names)
            elif isinstance(inner, ast.ClassDef):  # whose scope follows other rules
                self._module.refuse(inner, "move this class out of its function")
        for name in sorted((used & before.keys()) - dict(own_bindings(node)).keys()):
            self._module.refuse(before[name], f"{name} is used, but this build never sets it")
        return node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return node  # not every literal can be written inside an f-string

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self._module.constants and isinstance(node.ctx, ast.Load):
            return _literal(self._module.constants[node.id], node)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        source, name = self._origin_of(node)
        value = self._exports_of(source).get(name)
        if value is None or callable(value) or not isinstance(node.ctx, ast.Load):
            return self.generic_visit(node)
        return _literal(value, node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        source, name = self._origin_of(node.func)
        arguments = [literal_value(argument) for argument in node.args]
        if (source, name) == _TRANSLATE and node.args:
            node.args[0] = self._text_id(node.args[0])
        elif source == BUILT and None not in arguments and not node.keywords:
            return self._looked_up(name, arguments, node)
        elif getattr(node.func, "id", "") in _BY_NAME and node.args:
            has_constants = self._exports_of(".".join(self._origin_of(node.args[0])))
            if has_constants and arguments[1:2] in ([], [None]):
                self._module.refuse(node, "a constant cannot be found by a computed name")
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(operator, ast.Is | ast.IsNot) for operator in node.ops):
            for value in map(literal_value, [node.left, *node.comparators]):
                if not isinstance(value, bool | None):
                    self._module.refuse(node, "each use of a constant is a copy, so use == on it")
        return node

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        """A branch that this screen never takes may name what only another screen has."""
        node.test = self.visit(node.test)
        if not isinstance(node.test, ast.Constant):
            return self.generic_visit(node)
        taken, skipped = (node.body, node.orelse) if node.test.value else (node.orelse, node.body)
        if _matters_even_if_skipped(*skipped):
            return self.generic_visit(node)
        return self.rewrite_block(taken)

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        node.test = self.visit(node.test)
        if isinstance(node.test, ast.Constant) and not _matters_even_if_skipped(node):
            return self.visit(node.body if node.test.value else node.orelse)
        return self.generic_visit(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        self.generic_visit(node)
        if _matters_even_if_skipped(node):
            return node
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

    def _origin_of(self, node: ast.expr) -> Origin:
        """Empty strings if it is not known."""
        match node:
            case ast.Name(name) if name in self._imports:
                return self._imports[name]
            case ast.Attribute(ast.Name(module), name) if module in self._imports:
                return ".".join(self._imports[module]), name
        return "", ""

    def _text_id(self, name: ast.expr) -> ast.expr:
        match name:
            case ast.Constant(str(text)):
                return self._looked_up("text_id", [text], name)
            case ast.IfExp():
                name.body, name.orelse = self._text_id(name.body), self._text_id(name.orelse)
        return name

    def _looked_up(self, function: str, arguments: list[Any], place: ast.expr) -> ast.expr:
        try:
            return _literal(self._exports_of(BUILT)[function](*arguments), place)
        except (LookupError, TypeError) as error:
            self._module.refuse(place, str(error))


def literal_value(node: ast.expr) -> object:
    """The value of whole-number arithmetic, a string, bytes, or a tuple of these, or else None.

    Floats are left to the chip, which rounds them differently.
    """
    match node:
        case ast.Constant(int(value) | str(value) | bytes(value)):
            return value
        case ast.Tuple(elements):
            values = tuple(map(literal_value, elements))
            return None if None in values else values
        case ast.UnaryOp() | ast.BinOp() if all(map(_is_whole_arithmetic, ast.walk(node))):
            try:
                return eval(ast.unparse(node))
            except (ArithmeticError, ValueError):
                return None
    return None


def _is_whole_arithmetic(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        return type(node.value) is int  # True & True is 1 on the chip
    is_operation = isinstance(node, ast.UnaryOp | ast.BinOp | ast.unaryop | ast.operator)
    return is_operation and not isinstance(node, ast.Div | ast.Pow | ast.MatMult)


def _matters_even_if_skipped(*parts: ast.AST) -> bool:
    """These decide what kind of function it is, and whose variables it uses."""
    kinds = ast.Yield | ast.YieldFrom | ast.Global | ast.Nonlocal
    return any(isinstance(node, kinds) for part in parts for node in ast.walk(part))


def _literal(value: object, place: ast.AST) -> ast.expr:
    return ast.copy_location(ast.parse(repr(value), mode="eval").body, place)
