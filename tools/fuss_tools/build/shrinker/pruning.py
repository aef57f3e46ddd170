"""Drops the constants and the imports that inlining has left without a use.

An import may go altogether only if its module is passive: it only defines things, so that nobody
can tell when it ran, or whether.
"""

import ast
from collections.abc import Collection, Mapping

from fuss_tools.build.shrinker.rewriting import BUILT
from fuss_tools.build.shrinker.syntax import Module, names_read

_PASSIVE_BUILT_INS = {"binascii", "displayio", "fontio", "gc", "os", "struct", "zlib", BUILT}
_NEVER_MODULES = {"self", "Pull"}  # `self.UP` or `Pull.UP` is no use of our constant UP


class Pruner:
    def __init__(self, modules: Mapping[str, Module], changed: Collection[str]) -> None:
        """`changed` are the globals that may get another value after their module has run."""
        self._modules, self._changed = modules, changed
        self._wanted: set[str] = set()  # of any module: "name", and "owner.name" or "?.name"
        self._passive: dict[str, bool] = {}

    def prune(self) -> None:
        for module in self._modules.values():
            self._note_what_is_wanted(module)
        for module in self._modules.values():
            self._drop_unused_constants(module)
        for module in self._modules.values():
            self._drop_unused_imports(module)

    def _note_what_is_wanted(self, module: Module) -> None:
        read, nodes = names_read(module.tree), list(ast.walk(module.tree))
        renamed = {node.asname: node.name for node in nodes if isinstance(node, ast.alias)}
        for node in nodes:
            match node:
                case ast.Attribute(ast.Name(owner) | ast.Attribute(_, owner), name):
                    if owner not in _NEVER_MODULES:
                        self._wanted |= {name, _last_two(f"{renamed.get(owner, owner)}.{name}")}
                case ast.Attribute(_, name) | ast.Constant(str(name)):  # a string, for getattr
                    self._wanted |= {name, f"?.{name}"}
                case ast.ImportFrom(source, aliases):
                    for alias in aliases:
                        is_used = alias not in module.inlined_imports or alias.name in read
                        if is_used and (full := f"{source}.{alias.name}") not in self._modules:
                            self._wanted |= {alias.name, _last_two(full)}

    def _drop_unused_constants(self, module: Module) -> None:
        unused = module.constants.keys() - self._wanted - names_read(module.tree)
        if module.is_public:
            unused = {name for name in unused if name.startswith(("_", "TYPE_CHECKING"))}
        for statement in list(module.tree.body):
            if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) in unused:
                module.tree.body.remove(statement)

    def _drop_unused_imports(self, module: Module) -> None:
        read, body = names_read(module.tree), module.tree.body

        def can_go(source: str, alias: ast.alias) -> bool:
            name = alias.asname or alias.name
            if name in read or _last_two(f"{module.name}.{name}") in self._wanted:
                return False
            if alias in module.inlined_imports:
                return name not in self._wanted
            is_passive = self._has_passive_body(f"{source}.{alias.name}")
            return source == BUILT or (is_passive and f"?.{name}" not in self._wanted)

        for statement in [node for node in body if isinstance(node, ast.ImportFrom)]:
            source = str(statement.module)
            statement.names = [alias for alias in statement.names if not can_go(source, alias)]
            if not statement.names and (source == BUILT or self._is_passive(source)):
                body.remove(statement)
            elif not statement.names:
                bare_import = ast.parse(f"__import__({source!r})").body[0]  # it takes no global
                body[body.index(statement)] = ast.copy_location(bare_import, statement)

    def _is_passive(self, name: str) -> bool:
        """Whether this is a module of ours that is passive, and so are the packages around it."""
        if name not in self._passive:
            self._passive[name] = False  # what a circular import finds
            package = name.rpartition(".")[0]
            is_in_passive_package = not package or self._is_passive(package)
            self._passive[name] = is_in_passive_package and self._has_passive_body(name)
        return self._passive[name]

    def _has_passive_body(self, name: str) -> bool:
        is_reached_through_its_package = "." in name and _last_two(name) in self._wanted
        if name not in self._modules or is_reached_through_its_package:
            return False
        return all(map(self._only_defines, self._modules[name].tree.body))

    def _only_defines(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.FunctionDef(args=value, decorator_list=[]) | ast.Assign([ast.Name()], value):
                return names_read(value) <= {"range", "bytes"}
            case ast.ClassDef(decorator_list=[], bases=[], keywords=[], body=body):
                return all(map(self._only_defines, body))
            case ast.ImportFrom(str(source), aliases) if source in self._modules.keys() - {BUILT}:
                parts = self._modules.keys() & {f"{source}.{alias.name}" for alias in aliases}
                takes_a_variable = any(alias.name in self._changed for alias in aliases)
                return not takes_a_variable and all(map(self._is_passive, [source, *sorted(parts)]))
            case ast.ImportFrom(source) | ast.Import([ast.alias(source)]):
                return source in _PASSIVE_BUILT_INS
        return False


def _last_two(dotted_name: str) -> str:
    """These parts are the same however the module was imported."""
    return ".".join(dotted_name.split(".")[-2:])
