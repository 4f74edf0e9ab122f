"""RIS's dialects, Web of Science, Europe PMC and PubMed's text, and the markup in their fields."""

import json

import pytest
import rispy
import wosfile

from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.markup import without_markup

WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Doe, J
   Roe, S
TI Gout in
   older women
AB ER visits rose, at p < 0.05.
   ER stress too.
CR Roe S, 2001, LUPUS, V1, P1
PM 11
UT WOS:1
ER

PT J
TI Asthma
UT WOS:2
ER

EF"""
ABSTRACTS = """
1. Ex Med. 1992;14(11):259-62. doi: 10.1/a. Epub 1991
Mar 3.

RETRACTED ARTICLE

[Gout: causes and\x20
therapy].

[Article in German; Abstract available in German from the publisher]

Doe J(1), van der Roe S; Gout Study Group.

Collaborators: Poe A.

Author information:
(1)Heart Institute.

Comment in
    Lupus. 1993;1:2.

AIM: To see
2. things.
RESULTS: Urate rose.

Publisher: Die Gicht.

Copyright © 1992 Cancer Society.

DOI: 10.1/a
PMID: 11 [Indexed for MEDLINE]

Conflict of interest statement: None. 2019 was quiet.


2. Ex Med. 2001 Jan;1:1.

Lupus.

[No authors listed]

PMID: 12


3. Asthma in Adults.

Doe J.

In: Roe S, editors. Reviews [Internet]. Town (WA): Press; 1993-2024.

Asthma is common in adults who smoke.

PMID: 13
"""


@pytest.mark.parametrize(
    ("field", "text"),
    [
        ("<i>E. coli</i> at p < 0.05 or > 1", "E. coli at p < 0.05 or > 1"),
        ("if a <b and c> d, <5% and <a> slip", None),
        ("<p>One.</p><p class='x'>Two<br/>three</p>", "One. Two three"),
        ("<jats:title>Aim</jats:title><jats:p>CO<inf>2</inf></jats:p>", "Aim: CO2"),
        ("&lt;i&gt;APC&lt;/i&gt;<SUP>2</SUP> &amp; &#946;, R&D; &notes", "APC^2 & β, R&D; &notes"),
        ("<script>x</script>", None),
    ],
)
def test_markup_goes_and_inequalities_stay(field, text):
    assert without_markup(field) == (text or field)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("DB  - Scopus\nC2  - 11\nDO  - 10.1/a", "11"),
        ("DB  - Embase\nAN  - 2012345678\nPM  - 11 [https://example.org]", "11"),
        ("AN  - 99-1\nN1  - Source: x. PMID: 11.", "11"),
        ("ID  - 4\nUR  - https://pubmed.ncbi.nlm.nih.gov/11/", "11"),
        ("AN  - 11\nN1  - Comment in PMID: 12", "11"),
        ("C2  - 3456\nC5  - 7\nDO  - 10.1/a", "10.1/a"),
    ],
)
def test_each_database_s_tag_for_the_pmid(read, fields, expected):
    assert read(f"TY  - JOUR\nTI  - Gout\n{fields}\nER  - \n")[0].id == expected


def test_what_rispy_writes(read):
    entries = [
        {"type_of_reference": "JOUR", "title": f"Gout {n}", "abstract": "T2 - low", "id": f"r{n}"}
        for n in range(3)
    ]
    found = [(record.id, record.text) for record in read(rispy.dumps(entries))]
    assert found == [(e["id"], f"{e['title']} {e['abstract']}") for e in entries]


def test_an_abstract_in_a_note_is_pointed_out_and_can_be_chosen(read):
    content = "TY  - JOUR\nTI  - Gout.\nN1  - Urate rose in the mice.\nER  - \n"
    with pytest.warns(NearnerWarning, match=r"'N1'.*--abstract-column"):
        read(content)
    assert read(content, columns={"abstract": "N1"})[0].text == "Gout. Urate rose in the mice."
    with pytest.raises(InputError, match="--abstract-column 'N9' matches nothing"):
        read(content, columns={"abstract": "N9"})
    with pytest.warns(NearnerWarning, match="'Summary' is no tag"):
        read(content.replace("N1", "AB"), columns={"abstract": "Summary"})


def test_a_pasted_medline_line_that_looks_like_a_field(read):
    [record] = read(
        "PMID- 1\nTI  - Gout.\nAB  - Scans were\nT1 - weighted,\npre- and post.\nAU  - Doe"
    )
    assert record.text == "Gout. Scans were T1 - weighted, pre- and post."


def test_web_of_science_as_wosfile_reads_it(read, tmp_path):
    found = [(record.id, record.text) for record in read(WOS)]
    assert found == [
        (own.get("PM", own["UT"]), f"{own['TI']} {own.get('AB', '')}".strip())
        for own in wosfile.read(str(tmp_path / "input"))
    ]
    assert len(read(f"{WOS}\n{WOS}")) == 4
    with pytest.raises(InputError, match=r"line 15: .* cut short"):
        read(WOS[:-8])


def test_pubmed_s_text_gives_titles_and_abstracts_alone(read):
    assert [(record.id, record.text) for record in read(ABSTRACTS)] == [
        ("11", "[Gout: causes and therapy]. AIM: To see 2. things. RESULTS: Urate rose."),
        ("12", "Lupus."),
        ("13", "Asthma in Adults. Asthma is common in adults who smoke."),
    ]
    with pytest.raises(InputError, match="no PMID line; is the file cut short"):
        read(ABSTRACTS[:-12])


@pytest.mark.parametrize("wrap", [lambda r: {"hitCount": 3, "resultList": {"result": r}}, list])
def test_europe_pmc_s_ids_never_pass_for_other_pmids(read, wrap):
    results = [
        {"id": "PMC1", "source": "PMC", "pmid": "7", "title": "A", "abstractText": "<i>B</i>"},
        {"id": "PPR2", "source": "PPR", "title": "C"},
        {"id": "33", "source": "CBA", "title": "D"},
    ]
    found = [(record.id, record.text) for record in read(json.dumps(wrap(results), indent=1))]
    assert found == [("7", "A B"), ("PPR2", "C"), ("CBA:33", "D")]


def test_europe_pmc_s_lite_results_draw_a_warning(read):
    with pytest.warns(NearnerWarning, match="resultType=core"):
        read('{"resultList": {"result": [{"id": "1", "source": "MED", "title": "A"}]}}')
