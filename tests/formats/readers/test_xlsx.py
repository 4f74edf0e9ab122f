import io
import zipfile

import openpyxl
import pytest

from nearner.files.errors import InputError, NearnerWarning

ROWS = [
    ["My search"],
    [],
    ["PMID", "Title", "Abstract", "Year"],
    [11, "Gout 😷", "It\nhurts."],
    [12.0, "A"],
]


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def edited(data, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(result, "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if "sheet2" in name else old.read(name))
    return result.getvalue()


def test_each_sheet_with_a_header_is_read_and_another_is_named(read):
    data = workbook(first=ROWS, notes=[["a", "b"]], second=[["text"], ["Asthma"]])
    with pytest.warns(NearnerWarning, match="left out: .*sheet 'notes', row 1: no column named"):
        found = [(record.id, record.text) for record in read(data, "a.xlsx")]
    assert found == [("11", "Gout 😷 It\nhurts."), ("12", "A"), ("a-3", "Asthma")]


def test_columns_are_named_by_option(read):
    data = workbook(only=[["key", "body"], ["k", "Gout"]])
    assert read(data, columns={"id": "key", "abstract": "body"})[0].id == "k"
    with pytest.raises(InputError, match="no column named title"):
        read(data)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: xml[:-60], "damaged, or not an Excel workbook"),
        (lambda xml: xml + b" " * 60_000_000, "unpacks to over the limit"),
        (lambda xml: xml.replace(b'<row r="5"', b'<row r="99999999999"'), "1,048,576 rows"),
    ],
    ids=["cut", "unpacked", "rows"],
)
def test_damage_and_limits(read, change, cause):
    with pytest.raises(InputError, match=cause):
        read(edited(workbook(only=ROWS), change))


def test_an_older_workbook_is_named(read):
    with pytest.raises(InputError, match=r"save it as \.xlsx"):
        read(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100))
