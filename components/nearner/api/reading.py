"""`nearner.read`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import spacy
from spacy.tokens import Doc

from nearner.api.arguments import PathName, file_errors, path_of
from nearner.formats.columns import chosen_columns
from nearner.formats.docbin import end_title, to_doc
from nearner.formats.given import origin, read_together
from nearner.formats.listing import input_files


@file_errors()
def read(
    path: PathName | Iterable[PathName],
    *,
    format: str | None = None,
    domain: str | None = None,
    encoding: str | None = None,
    keep_unannotated: bool = False,
    id_column: str | None = None,
    title_column: str | None = None,
    abstract_column: str | None = None,
    mentions_column: str | None = None,
) -> Iterator[Doc]:
    """Yield the documents of files or folders as Docs, with their annotations in `doc.ents`.

    `doc.user_data["id"]` is the document's id. The keywords are the options of `nearner convert`
    and `nearner tag`; `format` is `--from`.
    """
    listed = path if isinstance(path, Iterable) and not isinstance(path, str) else [path]
    paths = [path_of(one, "read") for one in listed]
    for one in paths:
        input_files(one)  # A wrong name is refused now, and not when the first Doc is asked for.
    columns = chosen_columns(id_column, title_column, abstract_column, mentions_column)
    vocab = spacy.blank("en").vocab

    def docs() -> Iterator[Doc]:
        with file_errors():
            for one, file, record in read_together(
                paths, format, keep_unannotated=keep_unannotated, encoding=encoding, columns=columns
            ):
                record.domain = domain or record.domain
                doc = end_title(to_doc(record, vocab), record.title_end)
                doc.user_data.update(origin(one, file))
                yield doc

    return docs()
