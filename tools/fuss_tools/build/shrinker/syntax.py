"""A parsed module, and the questions about syntax that the shrinker's passes share."""

import ast
from collections.abc import Iterator
from typing import NoReturn

from fuss_tools.errors import FussError

_REFLECTION = {"eval", "exec", "globals", "locals", "vars", "__dict__", "__globals__"}


class Module:
    def __init__(self, path: str, source: str, is_public: bool) -> None:
        self.path, self.name, self.is_public = path, module_name(path), is_public
        self.constants: dict[str, object] = {}  # those that are inlined, imported ones too
        self.inlined_imports: set[ast.alias] = set()
        try:
            self.tree = ast.parse(source)
        except SyntaxError as error:
            raise FussError(f"{path}, line {error.lineno}: {error.msg}") from error
        for node in ast.walk(self.tree):
            match node:
                case ast.Name(name) | ast.Attribute(_, name) if name in _REFLECTION:
                    self.refuse(node, f"{name} would see names that the build changes")
                case ast.ImportFrom() if node.level or node.names[0].name == "*":
                    self.refuse(node, "write this import out in full")
                case ast.AsyncFunctionDef() | ast.Match() | ast.ClassDef(bases=[_, _, *_]):
                    self.refuse(node, "the build cannot shrink this kind of statement")
                case ast.JoinedStr() if "\n" in ast.unparse(node):
                    self.refuse(node, "take the string with a line break out of this f-string")

    def refuse(self, node: ast.AST, reason: str) -> NoReturn:
        raise FussError(f"{self.path}, line {getattr(node, 'lineno', 1)}: {reason}")


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def bindings(scope: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Every place inside it that gives a name a value or deletes it, in any nested scope too."""
    for node in ast.walk(scope):
        if name := _name_bound_by(node):
            yield name, node


def own_bindings(scope: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    """Those of the scope itself, and not of a function, class or comprehension inside it."""
    for node in ast.iter_child_nodes(scope):
        if name := _name_bound_by(node):
            yield name, node
        if not isinstance(node, ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension):
            yield from own_bindings(node)


def _name_bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
            return name
        case ast.FunctionDef() | ast.ClassDef() | ast.ExceptHandler():
            return node.name
        case ast.alias(name, alias):
            return alias or name.partition(".")[0]
    return None


def names_read(scope: ast.AST) -> set[str]:
    names = (node for node in ast.walk(scope) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def globals_changed(tree: ast.Module) -> Iterator[tuple[str, ast.AST]]:
    """Every `global`, and every attribute that is set on what could be a module."""
    for node in ast.walk(tree):
        match node:
            case ast.Global(names):
                yield from ((name, node) for name in names)
            case ast.Attribute(owner, name, ast.Store() | ast.Del()):
                if ast.unparse(owner) != "self":
                    yield name, node
            case ast.Call(ast.Name("setattr" | "delattr"), [_, ast.Constant(str(name)), *_]):
                yield name, node
