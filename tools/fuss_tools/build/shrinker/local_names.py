"""Short names for local variables and parameters, so that all functions share a few."""

import ast
import itertools
import string
from collections.abc import Collection, Iterable, Iterator
from keyword import iskeyword

from fuss_tools.build.shrinker.syntax import Module, bindings, own_bindings

_NEVER_CALLS_BACK = {"BusDisplay"}  # so what it gets from a dict reaches no function of ours


def keywords_in(modules: Iterable[Module]) -> set[str] | None:
    """The names by which calls pass arguments. None if a call takes them from a dict."""
    keywords = set()
    for module in modules:
        for node in ast.walk(module.tree):
            match node:
                case ast.keyword(str(name)):
                    keywords.add(name)
                case ast.Call(callee, _, named) if not all(argument.arg for argument in named):
                    if ast.unparse(callee) not in _NEVER_CALLS_BACK:
                        return None
    return keywords


def shorten_local_names(tree: ast.Module, keywords: Collection[str] | None) -> None:
    """A parameter keeps its name if that is among the `keywords`, or if those are not known.

    Within a function and all that it nests, a name is changed everywhere or nowhere.
    """
    for function in _outermost_functions(tree):
        nodes, bound = list(ast.walk(function)), list(bindings(function))
        kept = {*(keywords or ()), *_names_from_outside(function)}
        kept.update(name for name, place in bound if not isinstance(place, ast.Name | ast.arg))
        for node in nodes:
            if isinstance(node, ast.Global | ast.Nonlocal):
                kept.update(node.names)
            elif isinstance(node, ast.arg) and keywords is None:
                kept.add(node.arg)
        free = (name for name in short_names() if name not in kept)
        short = {name: next(free) for name in dict(bound) if name not in kept}
        for node in nodes:
            if isinstance(node, ast.Name):
                node.id = short.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = short.get(node.arg, node.arg)


def _names_from_outside(*nodes: ast.AST) -> set[str]:
    """Defaults, decorators and a comprehension's first sequence belong to the scope around."""
    names = set()
    for node in nodes:
        inside = _names_from_outside(*ast.iter_child_nodes(node))
        match node:
            case ast.Name(name):
                inside.add(name)
            case ast.FunctionDef() | ast.Lambda():
                inside -= dict(own_bindings(node)).keys()
                inside |= _names_from_outside(node.args, *getattr(node, "decorator_list", ()))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                inside -= {name for loop in node.generators for name, _ in bindings(loop.target)}
                inside |= _names_from_outside(node.generators[0].iter)
        names |= inside
    return names


def _outermost_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _outermost_functions(child)


def short_names() -> Iterator[str]:
    for length in itertools.count(1):
        for letters in itertools.product(string.ascii_lowercase, repeat=length):
            if not iskeyword(name := "".join(letters)):
                yield name
