"""Short names for what an object keeps to itself, so that all classes share a few."""

import ast
from collections.abc import Collection

from fuss_tools.build.shrinker.local_names import short_names
from fuss_tools.build.shrinker.syntax import Module, bindings


def shorten_private_attributes(modules: Collection[Module]) -> None:
    """Only a `self._name` that the program spells nowhere else, and so no method.

    A subclass keeps its names, or they could clash with the short ones of its base.
    """
    classes = [
        _private_attributes(node)
        for module in modules
        for node in module.tree.body
        if isinstance(node, ast.ClassDef) and not node.bases and not module.is_public
    ]
    kept = _names_outside(modules, {use for uses in classes for use in uses})
    for uses in classes:
        free = (f"_{name}" for name in short_names() if f"_{name}" not in kept)
        names = dict.fromkeys(use.attr for use in uses if use.attr not in kept)
        short = dict(zip(names, free, strict=False))
        for use in uses:
            use.attr = short.get(use.attr, use.attr)


def _private_attributes(owner: ast.ClassDef) -> list[ast.Attribute]:
    """None if there is a class within it, whose `self` is another object."""
    nodes = list(ast.walk(owner))
    if any(isinstance(node, ast.ClassDef) for node in nodes[1:]):
        return []
    return [
        node
        for node in nodes
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "self"
        if node.attr.startswith("_") and not node.attr.startswith("__")
    ]


def _names_outside(modules: Collection[Module], uses: Collection[ast.Attribute]) -> set[str]:
    """Every name that is bound, or is an attribute or a string, apart from these uses."""
    names = {name for module in modules for name, _ in bindings(module.tree)}
    for node in (node for module in modules for node in ast.walk(module.tree)):
        match node:
            case ast.Attribute(_, name) | ast.Constant(str(name)) if node not in uses:
                names.add(name)
    return names
