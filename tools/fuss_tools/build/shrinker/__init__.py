"""Makes modules smaller for the chip, without changing what they do.

CircuitPython keeps every name that it has read for good, and each global takes a slot. So the
shrinker leaves out docstrings and annotations, inlines constants and shortens local names and
those that are private to a module or an object. It renames no class. What it cannot follow, it
refuses by file and line.
Every statement stays on its line, so a traceback from a device points into the source.

Like CircuitPython's own `_NAME = const(...)`, it drops a constant that no module names any more,
and then the imports that only served it. Code that holds a module in a variable, as from
`sys.modules`, must import it first, name its constants in full, and not use what it imports.
"""

import ast
import io
import tokenize
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise

from fuss_tools.build.shrinker.constants import Inliner
from fuss_tools.build.shrinker.local_names import keywords_in, shorten_local_names
from fuss_tools.build.shrinker.private_attributes import shorten_private_attributes
from fuss_tools.build.shrinker.private_names import names_used_across_modules, shorten_private_names
from fuss_tools.build.shrinker.pruning import Pruner
from fuss_tools.build.shrinker.syntax import Module, globals_changed, module_name


def shrink(
    sources: Mapping[str, str],
    public: Collection[str] = (),
    built: Mapping[str, object] | None = None,
) -> dict[str, str]:
    """`sources` are a whole program, by their paths under lib/.

    Other programs may use the `public` ones, which therefore keep their constants and parameters.
    `built` is what `fuss_firmware.built` holds once it has run.
    """
    modules = {module_name(path): Module(path, sources[path], path in public) for path in sources}
    Inliner(modules, built or {}).inline()
    changed = {name for module in modules.values() for name, _ in globals_changed(module.tree)}
    Pruner(modules, changed).prune()
    keywords = keywords_in(modules.values())
    shared = names_used_across_modules(modules.values())
    shorten_private_attributes(modules.values())
    for module in modules.values():
        shorten_local_names(module.tree, None if module.is_public else keywords)
        if not module.is_public:
            shorten_private_names(module.tree, shared)
    return {module.path: _source_of(module.tree) for module in modules.values()}


def _source_of(tree: ast.Module) -> str:
    """Indented with tabs, and with each statement on its old line."""
    _fill_empty_blocks(tree)
    text = _without_spare_spaces(ast.unparse(tree))
    pairs = zip(_statements(ast.parse(text)), _statements(tree), strict=True)
    old_lines = {new.lineno: old.lineno for new, old in pairs}
    lines: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if code := line.lstrip():
            lines += [""] * (old_lines.get(number, 0) - 1 - len(lines))
            lines.append("\t" * ((len(line) - len(code)) // 4) + code)
    return "".join(line + "\n" for line in lines)


def _without_spare_spaces(text: str) -> str:
    """Those beside an operator. A dot could join a number, and an f-string's two braces pair up."""
    lines = text.split("\n")
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    for first, second in reversed(list(pairwise(tokens))):
        (row, start), (next_row, end) = first.end, second.start
        has_operator = tokenize.OP in (first.type, second.type)
        is_needed = "." in (first.string, second.string) or first.string == second.string == "{"
        if row == next_row and first.string.strip() and has_operator and not is_needed:
            lines[row - 1] = lines[row - 1][:start] + lines[row - 1][end:]
    return "\n".join(lines)


def _fill_empty_blocks(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if node is not tree and getattr(node, "body", None) == []:
            node.body = [ast.Pass(lineno=0)]  # type: ignore[attr-defined]
        if isinstance(node, ast.Try) and not (node.handlers or node.finalbody):
            node.finalbody = [ast.Pass(lineno=0)]


def _statements(tree: ast.Module) -> Iterator[ast.stmt]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
