"""A parsed module, and the questions about syntax that the shrinker's passes share."""

import ast
from collections.abc import Iterator
from typing import NoReturn

from fuss_tools.errors import FussError

_REFLECTION = {"eval", "exec", "globals", "locals", "vars"}


class Module:
    def __init__(self, path: str, source: str, is_public: bool) -> None:
        self.path, self.is_public = path, is_public
        self.name = path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        try:
            self.tree = ast.parse(source)
        except SyntaxError as error:
            raise FussError(f"{path}, line {error.lineno}: {error.msg}") from error
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Name) and node.id in _REFLECTION:
                self.refuse(node, f"{node.id}() would see names that have been changed")
            if isinstance(node, ast.ImportFrom) and (node.level or node.names[0].name == "*"):
                self.refuse(node, "write this import out in full")

    def refuse(self, node: ast.AST, reason: str) -> NoReturn:
        raise FussError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {reason}")


def bindings(scope: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Every place inside it that gives a name a value or deletes it, in any nested scope too."""
    for node in ast.walk(scope):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                yield name, node
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0], node
            case ast.MatchMapping(rest=str(name)):
                yield name, node
            case _ if isinstance(defined := getattr(node, "name", None), str):  # def, class, except
                yield defined, node


def names_read(scope: ast.AST) -> set[str]:
    names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}
