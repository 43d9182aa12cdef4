"""The bands that athletes use for a column of race distances."""

import numpy as np

from core.bands import Bands
from core.tables.column import Column, says

_FIELD_EVENTS = "vault|jump|throw|put|shot|discus|javelin|hammer"


def track_bands(column: Column, events: Column) -> Bands | None:
    """Only for metres. A blank is a field event only where every such row says that it is."""
    in_metres = column.unit == "m" or (not column.unit and says(column.name, "m|metres|meters"))
    if not (in_metres and says(column.name, "distance")):
        return None
    unmeasured = set(events.text[np.isnan(column.likely_numbers)])
    is_field = unmeasured and all(says(name, _FIELD_EVENTS) for name in unmeasured)
    names = ("sprint", "middle distance", "distance")
    return Bands(column.name, (400.0, 1600.0), names, "field event" if is_field else "")
