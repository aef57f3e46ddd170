"""Finds the constants of each module, and inlines them.

A constant is a name that the top level of a module declares `Final`. Whole numbers, flags and
strings are inlined everywhere. Bytes and tuples are inlined only if they are private, because a
copy in each module would take more memory than the name.
"""

import ast
from collections.abc import Mapping

from fuss_tools.build.shrinker.rewriting import BUILT, Rewriter, literal_value
from fuss_tools.build.shrinker.syntax import Module, bindings, globals_changed, own_bindings

_BOUND_AGAIN = "{} is a constant, and is bound again here; bind it once, or drop its Final"


class Inliner:
    def __init__(self, modules: Mapping[str, Module], built: Mapping[str, object]) -> None:
        self._modules, self._built = modules, built
        self._started: set[Module] = set()

    def inline(self) -> None:
        names = {name for name, value in self._built.items() if not callable(value)}
        for module in self._modules.values():
            names.update(self._constants_of(module))
        for module in self._modules.values():
            for name, place in globals_changed(module.tree):
                if name in names:
                    module.refuse(place, _BOUND_AGAIN.format(name))

    def _exports_of(self, source: str) -> Mapping[str, object]:
        if source == BUILT:
            return self._built
        constants = self._constants_of(self._modules[source]) if source in self._modules else {}
        return {name: value for name, value in constants.items() if isinstance(value, int | str)}

    def _constants_of(self, module: Module) -> Mapping[str, object]:
        """The first call rewrites the module. A circular import finds only some of them."""
        if module not in self._started:
            self._started.add(module)
            self._rewrite(module)
        return module.constants

    def _rewrite(self, module: Module) -> None:
        """From the top down, so that no constant is used before Python would have it."""
        places: dict[str, list[ast.AST]] = {}
        for name, place in bindings(module.tree):
            places.setdefault(name, []).append(place)
        imports = {
            alias.asname or alias.name: (str(node.module), alias.name)
            for node in ast.walk(module.tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if len(places[alias.asname or alias.name]) == 1
        }
        for name, place in own_bindings(module.tree):
            is_a_module = f"{module.name}.{name}" in self._modules
            if is_a_module and imports.get(name) != (module.name, name):
                module.refuse(place, f"{name} hides the module of that name")

        def declare(name: str, declaration: ast.AST, value: object) -> None:
            for place in places[name]:
                if place is not declaration:
                    module.refuse(place, _BOUND_AGAIN.format(name))
            may_be_copied = name.startswith("_") or declaration in module.inlined_imports
            if isinstance(value, int | str) or (value is not None and may_be_copied):
                module.constants[name] = value

        rewriter = Rewriter(module, imports, self._exports_of)
        statements, module.tree.body = module.tree.body, []
        for statement in statements:
            module.tree.body += rewriter.rewrite_block([statement])
            match statement:
                case ast.ImportFrom(str(source), aliases):
                    for alias in aliases:
                        value = self._exports_of(source).get(alias.name)
                        if not (alias.asname or value is None or callable(value)):
                            module.inlined_imports.add(alias)
                            declare(alias.name, alias, value)
                case ast.Assign([ast.Name("TYPE_CHECKING") as target], ast.Constant(False)):
                    declare(target.id, target, False)
                case ast.AnnAssign(ast.Name(name) as target, kind, ast.expr() as expression):
                    if ast.unparse(kind).partition("[")[0] in ("Final", "typing.Final"):
                        declare(name, target, literal_value(expression))
