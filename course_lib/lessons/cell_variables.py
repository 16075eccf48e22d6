"""Which notebook variables a cell of code defines, and which it needs from other cells."""

import ast
import symtable
from functools import lru_cache


class _OwnScopes(ast.NodeTransformer):
    """Rewrites comprehensions as generators.

    From Python 3.12, `symtable` lists a comprehension's variable with the names around it,
    although it is still private. A generator's variable stays in a table of its own.
    """

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node, ast.ListComp | ast.SetComp):
            return ast.GeneratorExp(node.elt, node.generators)
        if isinstance(node, ast.DictComp):
            pair = [part for part in (node.key, node.value) if part]
            return ast.GeneratorExp(ast.Tuple(pair, ast.Load()), node.generators)
        return node


@lru_cache(maxsize=1024)
def _table(code: str) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(_OwnScopes().visit(ast.parse(code))), "<cell>", "exec")


def defined(code: str, imports: bool = True) -> set[str]:
    """The names that the code assigns, defines or imports at its top level.

    >>> sorted(defined("import math; total = sum(x)"))
    ['math', 'total']
    """
    return {
        symbol.get_name()
        for symbol in _table(code).get_symbols()
        if symbol.is_assigned() or (imports and symbol.is_imported())
    }


def needed(code: str) -> set[str]:
    """The names that the code reads but does not define.

    >>> sorted(needed("def f(x): return slope * x"))
    ['slope']
    """
    read: set[str] = set()
    tables = [_table(code)]
    for table in tables:
        tables.extend(table.get_children())
        read |= {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
    return read - defined(code) - {"__conditional_annotations__"}  # Python 3.14 adds this one.
