"""Leaving out of a module what the chip would only parse and throw away, or intern for good.

Every statement stays on its line, so that a traceback from a device points into the source.
"""

import ast
import builtins
import itertools
import keyword
import string
from collections.abc import Collection, Iterator


class _Stripper(ast.NodeTransformer):
    """Docstrings, annotations, and what only a type checker reads."""

    def visit(self, node: ast.AST) -> ast.AST | None:
        match node:
            case (
                ast.Expr(value=ast.Constant(value=str()))
                | ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[])
                | ast.Assign(targets=[ast.Name(id="TYPE_CHECKING")])
                | ast.ImportFrom(module="__future__")
                | ast.AnnAssign(value=None)
            ):
                return None
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                return ast.copy_location(ast.Assign([target], value), node)
            case ast.FunctionDef():
                node.returns = None
            case ast.arg():
                node.annotation = None
        self.generic_visit(node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.body:
            node.body = [ast.copy_location(ast.Pass(), node)]
        return node


def stripped(source: str) -> ast.Module:
    tree = ast.parse(source)
    _Stripper().visit(tree)
    return tree


def keywords_in(tree: ast.Module) -> set[str]:
    return {node.arg for node in ast.walk(tree) if isinstance(node, ast.keyword) and node.arg}


def shorten_locals(tree: ast.Module, keywords: Collection[str] | None) -> None:
    """All functions then share a few names. Parameters keep theirs if they are `keywords` of
    some call, or if that cannot be known."""
    functions = list(_outermost_functions(tree))
    inside = {node for function in functions for node in ast.walk(function)}
    reserved = {"self", *vars(builtins), *(keywords or ())}
    for node in ast.walk(tree):
        if isinstance(node, ast.alias | ast.FunctionDef | ast.ClassDef | ast.ExceptHandler):
            reserved.add(getattr(node, "asname", None) or node.name or "")
        elif isinstance(node, ast.Name) and node not in inside:
            reserved.add(node.id)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            reserved.update(node.names)
    for function in functions:
        names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
        parameters = [node for node in ast.walk(function) if isinstance(node, ast.arg)]
        given = [parameter.arg for parameter in parameters]
        stored = [name.id for name in names if isinstance(name.ctx, ast.Store)]
        kept = reserved | set(given if keywords is None else ())
        taken = {*given, *(name.id for name in names)}
        local = [name for name in dict.fromkeys(given + stored) if name not in kept]
        new = dict(zip(local, (name for name in _short_names() if name not in taken), strict=False))
        for name in names:
            name.id = new.get(name.id, name.id)
        for parameter in parameters:
            parameter.arg = new.get(parameter.arg, parameter.arg)


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def _short_names() -> Iterator[str]:
    for length in (1, 2):
        for letters in itertools.product(string.ascii_lowercase, repeat=length):
            if not keyword.iskeyword(name := "".join(letters)):
                yield name


def source_of(tree: ast.Module) -> str:
    text = ast.unparse(tree)
    lines_before = {
        new.lineno: old.lineno
        for new, old in zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    }
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if code := line.lstrip():
            lines += [""] * (lines_before.get(number, 0) - 1 - len(lines))
            lines.append("\t" * ((len(line) - len(code)) // 4) + code)
    return "".join(line + "\n" for line in lines)


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    for node in ast.walk(tree):
        if isinstance(node, ast.stmt):
            yield node
