"""Putting values in place of constants, and of the look-ups in `fuss_firmware.built`.

A constant is a name that the top level of a module declares `Final`. Whole numbers and flags are
inlined everywhere. Any other literal is inlined only if it is private, for a copy in each module
would take more memory than its name.
"""

import ast
from collections.abc import Mapping, Sequence

from fuss_tools.build.shrinker.rewriting import BUILT, Origin, Rewriter, literal_value
from fuss_tools.build.shrinker.syntax import Module, bindings, names_read


class Program:
    def __init__(self, modules: Sequence[Module], built: Mapping[str, object]) -> None:
        self._modules, self._built = {module.name: module for module in modules}, built
        self._constants: dict[str, dict[str, object]] = {}
        self._inlined_imports: set[ast.alias] = set()

    def inline(self) -> None:
        for module in self._modules.values():
            self._constants_of(module.name)
        self._refuse_changes_from_outside()
        self._drop_unused_bindings()

    def _exports_of(self, module: str) -> Mapping[str, object]:
        if module == BUILT:
            return self._built
        constants = self._constants_of(module)
        return {name: value for name, value in constants.items() if isinstance(value, int)}

    def _constants_of(self, name: str) -> dict[str, object]:
        """Those that a module declares or imports. The first call rewrites the module."""
        if name in self._modules and name not in self._constants:
            self._constants[name] = {}  # what a circular import finds
            self._constants[name] = self._rewrite(self._modules[name])
        return self._constants.get(name, {})

    def _rewrite(self, module: Module) -> dict[str, object]:
        places: dict[str, list[ast.AST]] = {}
        for name, place in bindings(module.tree):
            places.setdefault(name, []).append(place)
        constants: dict[str, object] = {}
        imports: dict[str, Origin] = {}
        rewriter = Rewriter(module, constants, imports, self._exports_of)

        def refuse_rebinding(name: str, declaration: ast.AST) -> None:
            for place in places[name]:
                if place is not declaration:
                    module.refuse(place, f"{name} is a constant, and is bound again here")

        for statement in module.tree.body:
            match statement:
                case ast.ImportFrom(str(source), aliases):
                    for alias in aliases:
                        name, exports = alias.asname or alias.name, self._exports_of(source)
                        if not alias.asname and name in exports and not callable(exports[name]):
                            refuse_rebinding(name, alias)
                            constants[name] = exports[name]
                            self._inlined_imports.add(alias)
                        elif len(places[name]) == 1:
                            imports[name] = source, alias.name
                case ast.Assign([ast.Name("TYPE_CHECKING") as target], ast.Constant(False)):
                    refuse_rebinding(target.id, target)
                    constants[target.id] = False
                case ast.AnnAssign(ast.Name(name) as target, kind, ast.expr() as expression):
                    if ast.unparse(kind).partition("[")[0] in ("Final", "typing.Final"):
                        refuse_rebinding(name, target)
                        statement.value = rewriter.visit(expression)
                        found = literal_value(statement.value)
                        if isinstance(found, int) or (found is not None and name.startswith("_")):
                            constants[name] = found
        rewriter.visit(module.tree)
        return constants

    def _refuse_changes_from_outside(self) -> None:
        names = {name for constants in self._constants.values() for name in constants}
        for module in self._modules.values():
            for node in ast.walk(module.tree):
                match node:
                    case ast.Attribute(_, name, ast.Store() | ast.Del()) | ast.Call(
                        ast.Name("setattr" | "delattr"), [_, ast.Constant(str(name)), *_]
                    ) if name in names:
                        module.refuse(node, f"{name} is a constant, and is bound again here")

    def _drop_unused_bindings(self) -> None:
        wanted = self._names_still_wanted()
        for module in self._modules.values():
            unused = self._constants[module.name].keys() - wanted
            if module.is_public:
                unused = {name for name in unused if name.startswith(("_", "TYPE_CHECKING"))}
            module.tree.body = [
                statement
                for statement in module.tree.body
                if not (isinstance(statement, ast.Assign) and _target_of(statement) in unused)
            ]
        for module in self._modules.values():
            needed, statements = wanted | names_read(module.tree), []
            for statement in module.tree.body:
                statements += self._without_unused_imports(statement, needed)
            module.tree.body = statements

    def _names_still_wanted(self) -> set[str]:
        """Whatever an attribute, a string or an import that was not inlined could still reach."""
        wanted = set()
        for module in self._modules.values():
            for node in ast.walk(module.tree):
                match node:
                    case ast.Attribute(_, name) | ast.Constant(str(name)):
                        wanted.add(name)
                    case ast.JoinedStr():
                        wanted |= names_read(node)
                    case ast.ImportFrom(source, aliases) if source != BUILT:
                        wanted |= {
                            alias.name
                            for alias in aliases
                            if alias not in self._inlined_imports
                            and f"{source}.{alias.name}" not in self._modules
                        }
        return wanted

    def _without_unused_imports(self, statement: ast.stmt, needed: set[str]) -> list[ast.stmt]:
        if not isinstance(statement, ast.ImportFrom):
            return [statement]
        source = str(statement.module)
        statement.names = [
            alias
            for alias in statement.names
            if (alias.asname or alias.name) in needed
            or not (
                alias in self._inlined_imports
                or source == BUILT
                or self._is_empty(f"{source}.{alias.name}")
            )
        ]
        if statement.names:
            return [statement]
        while self._is_empty(source):  # but a package around it may still do something
            source = source.rpartition(".")[0]
        if source in ("", BUILT):
            return []
        still_runs = ast.parse(f"__import__({source!r})").body[0]
        return [ast.copy_location(still_runs, statement)]

    def _is_empty(self, name: str) -> bool:
        return name in self._modules and not self._modules[name].tree.body


def _target_of(assignment: ast.Assign) -> str:
    return ast.unparse(assignment.targets[0])
