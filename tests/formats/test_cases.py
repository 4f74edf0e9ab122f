"""Files as users bring them, in tests/cases, and what each must be read as."""

import warnings
from pathlib import Path

import pytest

from nearner.files.errors import InputError
from nearner.formats.reading import read_records

CASES = Path(__file__).parent.parent / "cases"
SISTERS = "Both sisters had psoriasis and took methotrexate."
TWINS = {
    "901": "Gout in twins Gout was linked to obesity.",
    "902": "Asthma in twins Asthma was linked to eczema.",
}
#: Each file's texts by their ids.
TEXTS = {
    "abstrackr_divider.csv": TWINS,
    "pubmed_id_zero.csv": TWINS,
    "book_set.xml": {"1": "Gout PTPN11 causes gout.", "2": ""},
    "embase_pmid.ris": {"12345678": "Gout in mice. Urate rose."},
    "europepmc_search.json": {"7": "Gout in twins. Results: Both had psoriasis."},
    "html_in_ris.ris": {
        "html_in_ris-1": "Loss of BRCA1 in breast cancer Patients with Helicobacter pylori "
        "infection lacked vitamin B12."
    },
    "jats_article.nxml": {"7": "Gout in twins Both had psoriasis.\n\nOne had asthma."},
    "medline_marks.iob2": {"111": "IL-4 rose .", "222": "CD40 fell ."},
    "no_abstract_column.csv": {"1": "A study"},
    "notavailable.xml": {"5": "La goutte et PTPN11."},
    "nul_in_pubtator.pubtator": {
        "5": "Gout in twins. Uric acid rose.",
        "6": "Asthma. It was mild.",
    },
    "other_abstracts.nbib": {"12": "Gout in mice. Gout is common."},
    "placeholder_columns.conll": {"placeholder_columns-1": "Gout is common"},
    "prodigy_rejected.jsonl": {"prodigy_rejected-1": SISTERS},
    "pubmed_abstract_text.txt": {
        "111": "Gout in older adults. Urate was raised in patients with gout.",
        "222": "Asthma in children. IL13 was raised in children with asthma.",
    },
    "pubtator3_full.json": {"11111111": "PTPN11 causes gout."},
    "stray_quote.tsv": {
        "1": '"Gout in mice is common',
        "2": "PTPN11 is mutated.",
        "3": 'A 5" lesion in asthma.',
        "4": "IL6 rose.",
    },
    "tag_like_line.ris": {
        "tag_like_line-1": "Imaging of gout. Joints were scanned. "
        "T1 - weighted images showed tophi."
    },
    "wos_plain_text.txt": {
        "WOS:000000000000001": "Gout in older women Gout was linked to hypertension.",
        "WOS:000000000000002": "Asthma in children Asthma was linked to eczema.",
    },
    "wos_tab.txt": {"11": "Gout in mice PTPN11 causes gout.", "12": "Asthma in rats IL6 rose."},
}
#: The mentions of each of a file's documents: their text, their label and any id.
MENTIONS = {
    **{
        name: [["psoriasis DIS"]]
        for name in (
            *("doccano_relations.jsonl", "label_studio.csv", "label_studio_full.json"),
            *("label_studio_min.json", "prodigy_rejected.jsonl", "spacy_training_pairs.json"),
        )
    },
    "bare_labels.tsv": [["breast cancer DISEASE", "aspirin DRUG"]],
    "bioc_ascii_quote.json": [["TGF-β Gene", "HIV‐1 Species"]],
    "bioc_ellipsis.xml": [["breast and ovarian cancers Gene 7124"]],
    "bioc_nlmgene_id.xml": [["TNF Gene 7124"]],
    "bionlp_standoff": [["IL6 GGP", "gout DIS"]],
    "label_studio_30_tasks.conll": [["PTPN11 GGP", "gout DIS"]] * 30,
    "label_studio_spaced_label.conll": [["Crohn disease Rare Disease"], ["gout Disease"]],
    "pubtator_named_passages.pubtator": [["Gout Disease D006073", "psoriasis Disease D011565"]],
    "spacy_tojson.jsonl": [["PTPN11 GGP"]],
    "token_with_space.conll": [["Crohn disease DIS"]],
    "utf16_offsets.jsonl": [["asthma DIS"]],
    "webanno.tsv": [["gout DIS"]],
}
#: Words of each warning. No other file draws one.
WARNINGS = {
    "abstrackr_divider.csv": ["line 3: a line of one cell", "line 4: 5 cells"],
    "label_studio_30_tasks.conll": ["Label Studio's export"],
    "label_studio_spaced_label.conll": ["Label Studio's export"],
    "no_abstract_column.csv": ["'summary'; to read one, name it with --abstract-column"],
    "nul_in_pubtator.pubtator": ["line 2: a zero byte"],
    "prodigy_rejected.jsonl": ["left out 2 example(s)"],
    "utf16_offsets.jsonl": ["read as UTF-16 units"],
}


def read(name):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        records = list(read_records(CASES / name))
    for warning, words in zip(caught, WARNINGS.get(name, []), strict=True):
        assert words in str(warning.message)
    return records


@pytest.mark.parametrize("name", TEXTS)
def test_texts(name):
    assert [(record.id, record.text) for record in read(name)] == list(TEXTS[name].items())


@pytest.mark.parametrize("name", MENTIONS)
def test_mentions(name):
    found = [
        [f"{r.text[m.start : m.end]} {m.label} {m.kb_id or ''}".strip() for m in r.mentions]
        for r in read(name)
    ]
    assert found == MENTIONS[name]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("short_row.csv", "line 2: 3 cells under a header of 4"),
        ("saved_page.html", "it looks like an HTML page"),
    ],
)
def test_refusals(name, cause):
    with pytest.raises(InputError, match=cause):
        read(name)


def test_a_deletion_names_its_version():
    found = [(record.id, record.version, record.deleted) for record in read("versions.xml")]
    assert found == [("5", 2, False), ("5", 1, False), ("5", 1, True)]
    assert [record.deleted for record in read("book_set.xml")] == [False, True]
