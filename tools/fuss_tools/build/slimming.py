"""Leaving out of a module what the chip would only parse and throw away, or intern for good.

Every statement stays on its line, so that a traceback from a device points into the source.
"""

import ast
import builtins
import itertools
import keyword
import re
import string
from collections import Counter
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


def shorten_private_names(trees: Collection[ast.Module]) -> None:
    """Those of attributes and constants that only one module knows. Functions keep theirs.

    A module with a subclass is left alone, or its attributes could meet those of its base.
    """
    modules_that_use = Counter(name for tree in trees for name in _names_in(tree))
    attributes = {n.attr for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
    for tree in trees:
        nodes, taken = list(ast.walk(tree)), _names_in(tree) | attributes
        if any(isinstance(node, ast.ClassDef) and node.bases for node in nodes):
            continue
        defined = {getattr(node, "name", "") for node in nodes}
        defined.update(*(node.names for node in nodes if isinstance(node, ast.Global)))
        private = sorted(
            name
            for name in _names_in(tree) - defined
            if re.fullmatch(r"_[^_]\w+", name) and modules_that_use[name] == 1
        )
        new = dict(
            zip(private, (name for name in _short_names() if name not in taken), strict=False)
        )
        for node in nodes:
            for field in ("id", "attr", "arg"):
                if getattr(node, field, None) in new:
                    setattr(node, field, new[getattr(node, field)])


def _names_in(tree: ast.Module) -> set[str]:
    fields = ("id", "attr", "arg", "name")
    found = (getattr(node, field, None) for node in ast.walk(tree) for field in fields)
    return {name for name in found if isinstance(name, str)}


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
