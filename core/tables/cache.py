"""Remembering how tables were read, within a budget of cells, not of tables."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from core.tables.grid import Grid
from core.tables.table import Table

_LARGEST_KEPT, _OTHER_CELLS_KEPT, _MOST_KEPT = 4, 1_000_000, 128

P = ParamSpec("P")
Result = TypeVar("Result")


def remembered(
    read: Callable[Concatenate[Grid, P], Result],
) -> Callable[Concatenate[Grid, P], Result]:
    """As `lru_cache`, where each edit to a million rows would keep another copy of them."""
    kept: OrderedDict[tuple[Grid, object], Result] = OrderedDict()
    lock = threading.Lock()

    @wraps(read)
    def recall(grid: Grid, /, *arguments: P.args, **named: P.kwargs) -> Result:
        key = (grid, (*arguments, *named.items()))
        with lock:
            if key in kept:
                kept.move_to_end(key)
                return kept[key]
        result = read(grid, *arguments, **named)
        with lock:
            result = kept.setdefault(key, result)
            while len(kept) > _MOST_KEPT or _is_over_budget([each for each, _ in kept]):
                kept.popitem(last=False)
        return result

    return recall


def _is_over_budget(grids: list[Grid]) -> bool:
    """The few largest are kept whatever their size, since reading them again is what takes time."""
    cells = sorted(each.height * each.width for each in grids)
    return sum(cells[:-_LARGEST_KEPT]) > _OTHER_CELLS_KEPT


def remembered_by_table(read: Callable[[Table], Result]) -> Callable[[Table], Result]:
    recall = remembered(lambda _, table: read(table))
    return wraps(read)(lambda table: recall(table.grid, table))
