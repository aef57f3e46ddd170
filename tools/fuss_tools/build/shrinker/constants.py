"""Putting values in place of constants, and of the look-ups in `fuss_firmware.built`.

A constant is a name that the top level of a module declares `Final`. Whole numbers, flags and
strings are inlined everywhere. Bytes and tuples are inlined only if they are private, for a copy in
each module would take more memory than the name.
"""

import ast
from collections.abc import Mapping, Sequence

from fuss_tools.build.shrinker.rewriting import BUILT, Rewriter, literal_value
from fuss_tools.build.shrinker.syntax import Module, bindings


class Inliner:
    def __init__(self, modules: Sequence[Module], built: Mapping[str, object]) -> None:
        self._modules, self._built = {module.name: module for module in modules}, built
        self.constants: dict[str, dict[str, object]] = {}  # by module, imported ones too
        self.inlined_imports: set[ast.alias] = set()

    def inline(self) -> None:
        for module in self._modules.values():
            self._constants_of(module.name)
        self._refuse_changes_from_outside()

    def _exports_of(self, module: str) -> Mapping[str, object]:
        if module == BUILT:
            return self._built
        constants = self._constants_of(module)
        return {name: value for name, value in constants.items() if isinstance(value, int | str)}

    def _constants_of(self, name: str) -> dict[str, object]:
        """Those that a module declares or imports. The first call rewrites the module."""
        if name in self._modules and name not in self.constants:
            self.constants[name] = {}  # what a circular import finds
            self.constants[name] = self._rewrite(self._modules[name])
        return self.constants.get(name, {})

    def _rewrite(self, module: Module) -> dict[str, object]:
        places: dict[str, list[ast.AST]] = {}
        for name, place in bindings(module.tree):
            places.setdefault(name, []).append(place)
        constants: dict[str, object] = {}
        imports = {
            alias.asname or alias.name: (str(node.module), alias.name)
            for node in ast.walk(module.tree)
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            if len(places[alias.asname or alias.name]) == 1
        }
        rewriter = Rewriter(module, constants, imports, self._exports_of)

        def refuse_rebinding(name: str, declaration: ast.AST) -> None:
            for place in places[name]:
                if place is not declaration:
                    module.refuse(place, f"{name} is a constant, and is bound again here")

        for statement in module.tree.body:
            match statement:
                case ast.ImportFrom(str(source), aliases):
                    exports = self._exports_of(source)
                    for alias in aliases:
                        name = alias.name
                        if not alias.asname and name in exports and not callable(exports[name]):
                            refuse_rebinding(name, alias)
                            constants[name] = exports[name]
                            self.inlined_imports.add(alias)
                case ast.Assign([ast.Name("TYPE_CHECKING") as target], ast.Constant(False)):
                    refuse_rebinding(target.id, target)
                    constants[target.id] = False
                case ast.AnnAssign(ast.Name(name) as target, kind, ast.expr() as expression):
                    if ast.unparse(kind).partition("[")[0] in ("Final", "typing.Final"):
                        refuse_rebinding(name, target)
                        statement.value = rewriter.visit(expression)
                        found = literal_value(statement.value)
                        if isinstance(found, int | str) or (
                            found is not None and name.startswith("_")
                        ):
                            constants[name] = found
        rewriter.visit(module.tree)
        return constants

    def _refuse_changes_from_outside(self) -> None:
        names = {name for constants in self.constants.values() for name in constants}
        for module in self._modules.values():
            for node in ast.walk(module.tree):
                match node:
                    case ast.Attribute(_, name, ast.Store() | ast.Del()) | ast.Call(
                        ast.Name("setattr" | "delattr"), [_, ast.Constant(str(name)), *_]
                    ) if name in names:
                        module.refuse(node, f"{name} is a constant, and is bound again here")
