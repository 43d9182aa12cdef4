"""What one aim adds to the answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from core.answer.advice import Advice
from core.answer.estimate import Estimate
from core.answer.model import Section, Standing


@dataclass(frozen=True)
class Part:
    headline: str
    detail: str = ""
    standing: Standing = Standing.ANSWERED
    sections: tuple[Section, ...] = ()
    estimates: tuple[Estimate, ...] = ()
    values: Mapping[str, Any] = field(default_factory=dict)
    assumptions: tuple[str, ...] = ()
    arithmetic: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    advice: Advice | None = None
    unmoved_by_data: str = ""
