"""Dropping the constants and the imports that inlining has left without a use."""

import ast
from collections.abc import Sequence

from fuss_tools.build.shrinker.constants import Inliner
from fuss_tools.build.shrinker.rewriting import BUILT, Origin
from fuss_tools.build.shrinker.syntax import Module, names_read

_PASSIVE_BUILT_INS = {"binascii", "displayio", "fontio", "gc", "os", "struct", "zlib", BUILT}


class Pruner:
    def __init__(self, modules: Sequence[Module], inliner: Inliner) -> None:
        self._modules = {module.name: module for module in modules}
        self._constants, self._inlined_imports = inliner.constants, inliner.inlined_imports
        self._passive: dict[str, bool] = {}

    def prune(self) -> None:
        self._drop_unused_constants()
        self._drop_unused_imports()

    def _drop_unused_constants(self) -> None:
        wanted = set[str]().union(*map(_names_reached_indirectly, self._modules.values()))
        wanted |= {name for _, name in self._remaining_imports()}
        for module in self._modules.values():
            unused = self._constants[module.name].keys() - wanted
            if module.is_public:
                unused = {name for name in unused if name.startswith(("_", "TYPE_CHECKING"))}
            module.tree.body = [
                statement
                for statement in module.tree.body
                if not (isinstance(statement, ast.Assign) and _target_of(statement) in unused)
            ]

    def _remaining_imports(self) -> set[Origin]:
        """What is still taken from a module, by `from module import name` or as `module.name`.

        A module is given by the last part of its name.
        """
        found = set()
        for module in self._modules.values():
            for node in ast.walk(module.tree):
                match node:
                    case ast.Attribute(ast.Name(source) | ast.Attribute(_, source), name):
                        found.add((source, name))
                    case ast.ImportFrom(str(source), aliases):
                        found |= {
                            (source.rpartition(".")[2], alias.name)
                            for alias in aliases
                            if alias not in self._inlined_imports
                            and f"{source}.{alias.name}" not in self._modules
                        }
        return found

    def _drop_unused_imports(self) -> None:
        remaining = self._remaining_imports()
        for module in self._modules.values():
            last_part = module.name.rpartition(".")[2]
            passed_on = {name for source, name in remaining if source == last_part}
            needed, statements = names_read(module.tree) | passed_on, []
            for statement in module.tree.body:
                if isinstance(statement, ast.ImportFrom):
                    statements += self._trimmed(statement, needed)
                else:
                    statements.append(statement)
            module.tree.body = statements

    def _trimmed(self, statement: ast.ImportFrom, needed: set[str]) -> list[ast.stmt]:
        source = str(statement.module)

        def can_go(alias: ast.alias) -> bool:
            is_inlined = alias in self._inlined_imports or source == BUILT
            does_nothing = is_inlined or self._body_only_defines(f"{source}.{alias.name}")
            return does_nothing and (alias.asname or alias.name) not in needed

        statement.names = [alias for alias in statement.names if not can_go(alias)]
        if statement.names:
            return [statement]
        if source == BUILT or self._is_passive(source):
            return []
        return [ast.copy_location(ast.parse(f"__import__({source!r})").body[0], statement)]

    def _is_passive(self, name: str) -> bool:
        """Whether this is a module of ours that, like its packages, only defines things."""
        if name not in self._passive:
            self._passive[name] = False  # what a circular import finds
            package = name.rpartition(".")[0]
            is_in_passive_package = not package or self._is_passive(package)
            self._passive[name] = is_in_passive_package and self._body_only_defines(name)
        return self._passive[name]

    def _body_only_defines(self, name: str) -> bool:
        module = self._modules.get(name)
        return module is not None and all(map(self._only_defines, module.tree.body))

    def _only_defines(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.FunctionDef(decorator_list=[], args=defaults):
                return not any(isinstance(node, ast.Call) for node in ast.walk(defaults))
            case ast.ClassDef(decorator_list=[], bases=[], keywords=[], body=body):
                return all(map(self._only_defines, body))
            case ast.Assign([ast.Name()], value):
                calls = (node for node in ast.walk(value) if isinstance(node, ast.Call))
                return all(ast.unparse(call.func) in ("range", "bytes") for call in calls)
            case ast.ImportFrom(str(source), aliases) if source in self._modules.keys() - {BUILT}:
                parts = (f"{source}.{alias.name}" for alias in aliases)
                return all(map(self._is_passive, [source, *(self._modules.keys() & parts)]))
            case ast.ImportFrom(source) | ast.Import([ast.alias(source)]):
                return source in _PASSIVE_BUILT_INS
        return False


def _names_reached_indirectly(module: Module) -> set[str]:
    """What an attribute, a `getattr` or an f-string could still want of some module."""
    names = set()
    for node in ast.walk(module.tree):
        match node:
            case ast.Attribute(_, name) | ast.Constant(str(name)):
                names.add(name)
            case ast.JoinedStr():
                names |= names_read(node)
    return names


def _target_of(assignment: ast.Assign) -> str:
    return ast.unparse(assignment.targets[0])
