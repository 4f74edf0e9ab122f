from dataclasses import replace

import pytest

from nearner.formats.reading import read_records


@pytest.fixture
def read(tmp_path):
    """Read `content` from a file whose name says nothing of its format.

    Unless `marked`, a document's mark as not annotated is taken off, to keep comparisons short.
    """

    def read(content, name="input", marked=False, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        records = list(read_records(path, **options))
        return [r if marked or r.is_annotated else replace(r, unannotated=()) for r in records]

    return read


@pytest.fixture
def quoted():
    return lambda record: [(record.text[m.start : m.end], m.label) for m in record.mentions]
