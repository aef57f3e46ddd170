"""Short names for a module's private functions and variables, so that all modules share a few."""

import ast
from collections.abc import Collection, Iterable

from fuss_tools.build.shrinker.local_names import short_names
from fuss_tools.build.shrinker.syntax import Module, bindings, own_bindings


def names_used_across_modules(modules: Iterable[Module]) -> set[str]:
    """Every name by which one module could reach into another."""
    names = set()
    for module in modules:
        for node in ast.walk(module.tree):
            match node:
                case ast.Attribute(_, name) | ast.alias(name) | ast.keyword(str(name)):
                    names.add(name)
                case ast.Constant(str(name)):
                    names.add(name)
    return names


def shorten_private_names(tree: ast.Module, kept: Collection[str]) -> None:
    """Only a name that the module binds once, at its top level, and not as a class or an import."""
    bound = [name for name, _ in bindings(tree)]
    nodes = list(ast.walk(tree))
    taken = {*kept, *bound, *(node.id for node in nodes if isinstance(node, ast.Name))}
    declared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    free = (f"_{name}" for name in short_names() if f"_{name}" not in taken)
    short = {
        name: next(free)
        for name, place in own_bindings(tree)
        if name.startswith("_") and not name.startswith("__") and bound.count(name) == 1
        if isinstance(place, ast.Name | ast.FunctionDef) and name not in {*kept, *declared}
    }
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = short.get(node.id, node.id)
        elif isinstance(node, ast.FunctionDef):
            node.name = short.get(node.name, node.name)
