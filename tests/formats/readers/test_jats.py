import pytest

from nearner.files.errors import NearnerWarning

IDS = (
    '<article-id pub-id-type="doi">10.1/a</article-id><article-id pub-id-type="pmc">9</article-id>'
)
BODY = """<body><sec><title>Methods</title>
<p>We saw gout<xref ref-type="bibr"><sup>1</sup></xref> [<xref>2</xref>]<fig><label>Fig. 1</label>
<caption><title>Tophi.</title><p>In <italic>mice</italic>.</p></caption></fig> twice.</p>
<p>At <inline-formula><alternatives><tex-math>\\documentclass{x}</tex-math>
<mml:math><mml:mi>p</mml:mi></mml:math></alternatives></inline-formula> = 1.</p>
<sec><title>Genes</title><table-wrap><caption><p>Found.</p></caption><table>
<tr><th>Gene</th><th>Disease</th></tr><tr><td>IL6<break/>TNF</td><td/><td>gout</td></tr></table>
<table-wrap-foot><fn><p>A note.</p></fn></table-wrap-foot></table-wrap></sec></sec>
<sec><ref-list><title>References</title><ref><mixed-citation>Lupus</mixed-citation></ref></ref-list>
</sec></body>
<back><ack><p>Cancer Fund.</p></ack><sec><p>More methods.</p></sec>
<ref-list><ref><p>Lupus 1.</p></ref></ref-list></back>
<floats-group><fig><caption><p>Asthma.</p></caption></fig></floats-group>
<sub-article><front-stub/><body><p>A review.</p></body></sub-article>"""


def article(ids=IDS, body=BODY):
    return (
        f"<article><front><article-meta>{ids}<title-group><article-title>Gout<xref>*</xref>"
        "</article-title></title-group><aff>Heart Institute</aff><abstract><sec><title>Aim</title>"
        f"<p>To see.</p></sec></abstract></article-meta></front>{body}</article>"
    )


def test_sections_captions_and_tables_but_no_references(read):
    [record] = read(article())
    assert (record.id, record.title_end) == ("PMC9", 4)
    assert record.text.split("\n\n") == [
        *("Gout Aim", "To see.", "Methods", "We saw gout^1 [2] twice.", "Tophi.", "In mice."),
        *("At p = 1.", "Genes", "Found.", "Gene | Disease", "IL6 TNF | gout", "A note."),
        *("More methods.", "Asthma."),
    ]
    parts = [(part.label, record.text[part.start : part.end]) for part in record.sections]
    assert [(label, text[:3], text[-5:]) for label, text in parts] == [
        ("Abstract", "Aim", " see."),
        ("Methods", "Met", "note."),
    ]


def test_a_set_of_articles_and_one_that_its_publisher_withholds(read):
    withheld = article(f'{IDS}<article-id pub-id-type="pmid">7</article-id>', "")
    content = f"<pmc-articleset>{article()}{withheld}</pmc-articleset>"
    with pytest.warns(NearnerWarning, match="no <body>, so no full text"):
        assert [record.id for record in read(content)] == ["PMC9", "7"]
