"""Saying so when an option that takes one value is given several."""

from __future__ import annotations

import warnings
from collections import Counter
from typing import Any

from typer.core import TyperCommand

from nearner.files.errors import NearnerWarning


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        values, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(given).items():
            if count > 1 and not option.multiple and not getattr(option, "is_flag", False):
                message = f"{option.opts[0]} is given {count} times, but takes one value"
                is_secret = option.name == "api_key"
                last = "the last" if is_secret else f"the last, {values[option.name or '']!r},"
                warnings.warn(f"{message}; {last} is used", NearnerWarning, stacklevel=1)
        return super().parse_args(ctx, args)
