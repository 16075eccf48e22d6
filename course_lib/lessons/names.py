"""Which notebook variables a cell of code defines, and which it needs from other cells."""

import symtable


def _table(code: str) -> symtable.SymbolTable:
    return symtable.symtable(code, "<cell>", "exec")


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
    return read - defined(code)
