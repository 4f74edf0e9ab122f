"""A reader that another package adds: a function from a file's lines to JSON Lines records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from nearner.files.errors import InputError, NearnerError
from nearner.formats.columns import ROLES
from nearner.formats.input_file import InputFile, Items
from nearner.formats.readers.json_record import record_from_dict


class OutsideReader:
    TAKES_COLUMNS = ROLES

    def __init__(self, name: str, function: Callable[[Iterator[str]], Iterable[Any]]) -> None:
        self._name, self._function = name, function
        given = getattr(function, "extensions", ())
        listed = [given] if isinstance(given, str) else given
        self.extensions = [f".{extension.lstrip('.').lower()}" for extension in listed]

    def recognises(self, source: InputFile) -> bool:
        return source.suffix in self.extensions

    def read(self, source: InputFile) -> Items:
        number = 0
        try:
            for number, fields in enumerate(self._function(source.lines()), 1):
                try:
                    yield record_from_dict(source, 0, fields)
                except NearnerError as error:
                    cause = f"{getattr(error, 'cause', error)} (from the reader '{self._name}')"
                    yield InputError(source.name, f"record {number}", cause)
        except InputError:
            raise
        except Exception as error:
            cause = f"the reader '{self._name}' failed: {type(error).__name__}: {error}"
            raise InputError(source.name, f"record {number + 1}", cause) from error
