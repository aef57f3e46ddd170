"""Short names for what an object keeps to itself, so that all classes share a few."""

import ast
from collections.abc import Collection

from fuss_tools.build.shrinker.local_names import short_names
from fuss_tools.build.shrinker.syntax import Module, bindings

Use = ast.Attribute | ast.FunctionDef


def shorten_private_attributes(modules: Collection[Module]) -> None:
    """Only a method or an attribute that the program reaches as `self._name`, and in no other way.

    A subclass keeps its names, or they could clash with the short ones of its base.
    """
    classes = [
        _private_uses(node)
        for module in modules
        for node in module.tree.body
        if isinstance(node, ast.ClassDef) and not node.bases and not module.is_public
    ]
    kept = _names_outside(modules, {use for uses in classes for use in uses})
    for uses in classes:
        free = (f"_{name}" for name in short_names() if f"_{name}" not in kept)
        names = dict.fromkeys(name for name in uses.values() if name not in kept)
        short = dict(zip(names, free, strict=False))
        for use, name in uses.items():
            if isinstance(use, ast.Attribute):
                use.attr = short.get(name, name)
            else:
                use.name = short.get(name, name)


def _private_uses(owner: ast.ClassDef) -> dict[Use, str]:
    """Nothing if there is a class within it, whose `self` is another object."""
    uses: dict[Use, str] = {}
    for node in ast.walk(owner):
        match node:
            case ast.Attribute(ast.Name("self"), name):
                uses[node] = name
            case ast.FunctionDef(name) if node in owner.body:
                uses[node] = name
            case ast.ClassDef() if node is not owner:
                return {}
    return {use: name for use, name in uses.items() if name[0] == "_" and name[:2] != "__"}


def _names_outside(modules: Collection[Module], uses: Collection[Use]) -> set[str]:
    """Every name that the program spells, apart from these uses."""
    names = set()
    for module in modules:
        names |= {name for name, place in bindings(module.tree) if place not in uses}
        for node in ast.walk(module.tree):
            match node:
                case ast.Name(name) | ast.Attribute(_, name) | ast.Constant(str(name)):
                    if node not in uses:
                        names.add(name)
    return names
