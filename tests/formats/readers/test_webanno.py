import pytest
from web_anno_tsv import open_web_anno_tsv

from nearner.files.errors import InputError, NearnerWarning

NAMED = "#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity"
HEADER = f"""#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
{NAMED}|identifier|value
#T_SP=webanno.custom.Drug|


"""
BODY = """#Sentence.id=s1
#Text=😷 Breast
#Text=cancer\\tantiIL6
1-1 0-2 😷 X _ _ _
1-2 3-9 Breast N http://purl.obolibrary.org/obo/HP_1[1]|*[2] DIS[1]|Body\\_part[2] _
1-3 10-16 cancer N http://purl.obolibrary.org/obo/HP_1[1] DIS[1] _
1-4 17-24 antiIL6 N _ _ *
1-4.1 21-24 IL6 _ * GGP _

#Text=a_b
2-1 26-29 a\\_b N * GGP _
"""
FILE = HEADER + "\n".join(x if x[:1] == "#" else x.replace(" ", "\t") for x in BODY.split("\n"))


def test_stacked_annotations_parts_of_tokens_and_escapes(read, quoted):
    with pytest.warns(NearnerWarning, match="looks like annotations: 'Drug'.*--mentions-column"):
        [record] = read(FILE)
    assert record.text == "😷 Breast\ncancer\tantiIL6\n\na_b"
    assert quoted(record) == [
        *(("Breast\ncancer", "DIS"), ("Breast", "Body_part"), ("IL6", "GGP"), ("a_b", "GGP"))
    ]
    assert [mention.kb_id for mention in record.mentions] == ["HP:1", None, None, None]
    assert quoted(read(FILE, columns={"mentions": "Drug"})[0]) == [("antiIL6", "Drug")]


def test_it_agrees_with_the_web_anno_tsv_package(read, quoted, tmp_path):
    tokens = [
        "1-1\t0-2\t𝛽\t*[1]\tA[1]",
        "1-2\t3-7\tcell\t*[1]|*[2]\tA[1]|B[2]",
        "1-3\t8-12\tloss\t*[2]\tB[2]",
    ]
    lines = [
        "#FORMAT=WebAnno TSV 3.2",
        f"{NAMED}|identifier|value",
        "",
        "",
        "#Text=𝛽 cell loss",
        *tokens,
    ]
    [record] = read("\n".join(lines) + "\n")
    with open_web_anno_tsv(str(tmp_path / "input")) as sentences:
        theirs = [
            (note.text, note.label) for sentence in sentences for note in sentence.annotations
        ]
    assert quoted(record) == theirs == [("𝛽 cell", "A"), ("cell loss", "B")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(FILE[:-10], "line 17: no column"), (FILE.replace("26-29", "20-23"), "line 16: its offsets")],
)
def test_a_fault_is_named(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)
