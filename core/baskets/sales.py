"""Baskets as sets of items, laid end to end."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.names import clipped, find_name, name_key

Numbers = NDArray[np.signedinteger[Any]]

_LONGEST_NAME = 60


class Sales:
    """Items are numbered from the commonest, and each basket lists its own in that order."""

    def __init__(self, baskets: Numbers, items: Numbers, names: Sequence[str]) -> None:
        """From a line for each item sold. Repeats count once, and unsold names are dropped."""
        numbers = np.arange(len(names))
        counts = np.bincount(items, minlength=len(names))
        shift = len(names).bit_length()
        packed = np.min_scalar_type((int(baskets.max()) + 1) << shift)
        while True:  # Twice if dropping the repeats changes which item is commoner.
            order = np.argsort(-counts, kind="stable")
            lines = baskets.astype(packed) << shift | np.argsort(order).astype(packed)[items]
            lines.sort()
            lines = lines[np.append(True, lines[1:] != lines[:-1])]
            baskets, items = lines >> shift, (lines & ((1 << shift) - 1)).astype(np.int32)
            numbers, counts = numbers[order], np.bincount(items, minlength=len(names))
            if np.all(np.diff(counts) <= 0):
                break
        self.counts: Numbers = counts[counts > 0]
        self.names = [names[at] for at in numbers[: len(self.counts)].tolist()]
        self.items: Numbers = items
        self.starts: Numbers = np.flatnonzero(np.append(True, baskets[1:] != baskets[:-1]))
        self.sizes: Numbers = np.diff(self.starts, append=len(lines))
        # Sixteen bits are sorted by radix, which is several times quicker.
        narrow = self.items.astype(np.min_scalar_type(len(self.names)))
        owners = np.repeat(np.arange(len(self), dtype=np.int32), self.sizes)
        self.places: Numbers = np.argsort(narrow, kind="stable").astype(np.int32)
        """Where in `items` the commonest item is, then the next, and so on."""
        self.owners: Numbers = owners[self.places]
        """The basket of each of `places`."""
        self.firsts: Numbers = np.concatenate([[0], np.cumsum(self.counts)])
        """Where each item's part of `places` begins."""

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def numbering(self) -> dict[str, int]:
        """By `name_key`."""
        return {name_key(name): at for at, name in enumerate(self.names)}

    @cached_property
    def short_names(self) -> list[str]:
        """For sentences. Where two titles shorten alike, the better seller comes first."""
        seen: Counter[str] = Counter()
        names = []
        for title in map(shortened, self.names):
            seen[title] += 1
            names.append(title if seen[title] == 1 else f"{title} (title {seen[title]})")
        return names

    def find(self, name: str, place: str) -> int:
        if name_key(name) not in self.numbering:
            name = find_name(name, self.names, "item", place)
        return self.numbering[name_key(name)]

    def bundle_name(self, items: Iterable[int]) -> str:
        return " + ".join(self.short_names[item] for item in items)

    def holding(self, items: Iterable[int]) -> Numbers:
        """The baskets that hold all of one or more items."""
        rarest, *others = sorted(items, reverse=True)
        baskets = self.owners[self.firsts[rarest] : self.firsts[rarest + 1]]
        for item in others:
            baskets = baskets[np.isin(baskets, self.holding([item]), kind="table")]
        return baskets

    def counts_within(self, baskets: Numbers) -> Numbers:
        places = runs(self.starts[baskets], self.sizes[baskets])
        return np.bincount(self.items[places], minlength=len(self.names))


def shortened(name: str) -> str:
    """Web shops pad their titles with search words after a bar."""
    title = name.partition(" | ")[0]
    return clipped(title, _LONGEST_NAME)


def runs(starts: Numbers, lengths: Numbers) -> Numbers:
    """The ranges with these starts and lengths, joined."""
    ends = np.cumsum(lengths)
    places: Numbers = np.repeat(starts - (ends - lengths), lengths)
    places += np.arange(len(places))
    return places
