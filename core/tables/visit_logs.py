"""Telling a website's log from other records, to point its owner to the right tool."""

from core.tables.column import says
from core.tables.sheet import Sheet


def tells_of_visits(sheet: Sheet) -> bool:
    return any(says(name, "visitors?|pages?|session.?id") for name in sheet.names)
