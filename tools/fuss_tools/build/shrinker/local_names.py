"""Short names for local variables and parameters, so that all functions share a few."""

import ast
import builtins
import itertools
import keyword
import string
from collections.abc import Collection, Iterator, Sequence

from fuss_tools.build.shrinker.syntax import Module, bindings, names_read


def keywords_in(modules: Sequence[Module]) -> set[str] | None:
    """The names by which calls pass arguments. None if one of ours may get them from a dict."""
    ours = {module.name.partition(".")[0] for module in modules}
    keywords = set()
    for module in modules:
        foreign = _foreign_names(module.tree, ours)
        for call in ast.walk(module.tree):
            for argument in call.keywords if isinstance(call, ast.Call) else ():
                if argument.arg:
                    keywords.add(argument.arg)
                elif ast.unparse(call.func) not in foreign:  # type: ignore[attr-defined]
                    return None
    return keywords


def _foreign_names(tree: ast.Module, ours: Collection[str]) -> set[str]:
    """Those that only ever stand for something imported from another program."""
    imports = {
        alias
        for node in ast.walk(tree)
        if isinstance(node, ast.ImportFrom) and str(node.module).partition(".")[0] not in ours
        for alias in node.names
    }
    imported = {name for name, place in bindings(tree) if place in imports}
    return imported - {name for name, place in bindings(tree) if place not in imports}


def shorten_local_names(tree: ast.Module, keywords: Collection[str] | None) -> None:
    """A parameter keeps its name if that is among the `keywords`, or if those are not known.

    Within a function and all that it nests, a name is changed everywhere or nowhere.
    """
    functions = list(_outermost_functions(tree))
    fixed = _names_with_another_meaning(tree, functions) | set(keywords or ())
    for function in functions:
        nodes = list(ast.walk(function))
        if any(isinstance(node, ast.ClassDef) for node in nodes):
            continue  # what its body assigns are attributes
        bound = list(dict.fromkeys(name for name, _ in bindings(function)))
        kept = set(fixed)
        if keywords is None:
            kept.update(node.arg for node in nodes if isinstance(node, ast.arg))
        taken = {*bound, *names_read(function), *(keywords or ())}
        free = (name for name in _short_names() if name not in taken)
        short = {name: next(free) for name in bound if name not in kept}
        for node in nodes:
            if isinstance(node, ast.Name):
                node.id = short.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = short.get(node.arg, node.arg)


def _names_with_another_meaning(tree: ast.Module, functions: Sequence[ast.AST]) -> set[str]:
    """All that is, anywhere in the module, more than a plain variable of a function."""
    inside = {node for function in functions for node in ast.walk(function)}
    names = {"self", *vars(builtins)}
    for name, place in bindings(tree):
        if not (place in inside and isinstance(place, ast.Name | ast.arg)):
            names.add(name)
    for node in ast.walk(tree):
        if isinstance(node, ast.Global | ast.Nonlocal):
            names.update(node.names)
    return names


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def _short_names() -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_lowercase, repeat=length):
            if not keyword.iskeyword(name := "".join(letters)):
                yield name
