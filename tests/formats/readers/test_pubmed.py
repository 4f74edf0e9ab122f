import pytest

from nearner.files.errors import InputError
from nearner.formats.record import Record


def article(pmid, title, rest=""):
    return (
        f"<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}"
        f"</ArticleTitle>{rest}</Article><CommentsCorrectionsList><CommentsCorrections><PMID>999"
        "</PMID></CommentsCorrections></CommentsCorrectionsList></MedlineCitation></PubmedArticle>\n"
    )


def file(*records, prolog=""):
    return f"{prolog}<PubmedArticleSet>\n{''.join(records)}</PubmedArticleSet>"


def test_sections_keep_their_labels_and_inline_markup_its_text(read):
    abstract = (
        '<Abstract><AbstractText Label="AIM">Ca<sup>2+</sup> in <i>E. <b>coli</b></i>\n  cells.'
        '</AbstractText><AbstractText Label="RESULTS">P &lt; 1.</AbstractText>'
        "<CopyrightInformation>Mine.</CopyrightInformation></Abstract>"
    )
    [record] = read(file(article(1, "On <i>IL6</i>.", abstract)))
    assert (record.id, record.title_end) == ("1", 7)
    assert record.text == "On IL6. AIM: Ca2+ in E. coli cells. RESULTS: P < 1."
    assert [(part.label, record.text[part.start : part.end]) for part in record.sections] == [
        ("AIM", "AIM: Ca2+ in E. coli cells."),
        ("RESULTS", "RESULTS: P < 1."),
    ]


def test_mathml_is_read_without_its_layout(read):
    math = (
        '<m:math xmlns:m="http://www.w3.org/1998/Math/MathML">\n <m:mi>f</m:mi>\n <m:mfenced>'
        "<m:mfrac><m:mn>1</m:mn>\n<m:mn>2</m:mn></m:mfrac></m:mfenced></m:math>"
    )
    assert read(file(article(1, f"If {math} rises")))[0].text == "If f(1/2) rises"
    undeclared = "<mml:math> <mml:mi>x</mml:mi> <mml:mn>2</mml:mn></mml:math>"
    assert read(file(article(1, undeclared)))[0].text == "x2"


def test_books_bare_titles_and_deletions(read):
    book = (
        "<PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>Gout</BookTitle></Book>"
        "<Abstract><AbstractText>It hurts.</AbstractText></Abstract></BookDocument>"
        "</PubmedBookArticle>"
    )
    deletion = "<DeleteCitation><PMID>3</PMID><PMID>4</PMID></DeleteCitation>"
    assert read(file(article(1, "Alone."), book, deletion)) == [
        Record("1", "Alone.", title_end=6),
        Record("2", "Gout It hurts.", title_end=4),
        Record("3", "", deleted=True),
        Record("4", "", deleted=True),
    ]


@pytest.mark.parametrize(
    ("declared", "actual"), [("UTF-8", "utf-16"), ("UTF-8", "cp1252"), ("ISO-8859-2",) * 2]
)
def test_encodings(read, declared, actual):
    prolog = f'<?xml version="1.0" encoding="{declared}"?>'
    assert read(file(article(1, "Šöl"), prolog=prolog).encode(actual))[0].text == "Šöl"


def test_no_dtd_or_external_entity_is_opened(read, tmp_path):
    (tmp_path / "broken.dtd").write_text("<!ELEMENT reading this would fail")
    (tmp_path / "other.txt").write_text("from another file")
    prolog = (
        f'<!DOCTYPE PubmedArticleSet SYSTEM "{(tmp_path / "broken.dtd").as_uri()}" '
        f'[<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    )
    errors = []
    content = file(article(1, "&other;"), article(2, "TGF&beta;"), prolog=prolog)
    assert [record.text for record in read(content, on_error=errors.append)] == ["TGFβ"]
    assert [(error.place, "&other;" in error.cause) for error in errors] == [("line 2", True)]


def test_a_record_with_no_pmid_is_reported_and_the_rest_are_read(read):
    errors = []
    records = read(file(article("", "A"), article(2, "B")), on_error=errors.append)
    assert ([record.id for record in records], errors[0].place) == (["2"], "line 2")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (file(article(1, "A"), article(2, "B"))[:-40], "cut short"),
        (file(article(1, "A")) + file(article(2, "B")), "line 3: the XML is not well formed"),
        (file(article(1, "<i>" * 300 + "</i>" * 300)), "limit of 256 levels"),
        (file(article(1, "x" * 10_500_000)), "limit of 10,000,000 bytes"),
    ],
    ids=["truncated", "joined", "deep", "long"],
)
def test_a_fault_that_ends_the_file_is_always_raised(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content, on_error=print)


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("fault", ["a < b", "A & B", "&beta;", "\x0b", "<i>open", "shut</i>"])
def test_a_malformed_record_costs_only_itself(read, fault, between):
    bad = {1, 2, 40, 1500, 3000}
    articles = [article(n, fault if n in bad else "Gout").strip() for n in range(1, 3001)]
    errors = []
    content = file(*(one + between for one in articles), prolog='<?xml version="1.0"?>\n')
    records = read(content, on_error=errors.append)
    assert [int(record.id) for record in records] == sorted(set(range(1, 3001)) - bad)
    assert [e.place for e in errors] == [f"line {n + 2 if between else 3}" for n in sorted(bad)]


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("APC<sup>2</sup> and <i>Kras</i><sup>G12D</sup>", "APC^2 and Kras^G12D"),
        ("<i>Apc<sup>Min/+</sup></i> in cancer<sup>3,4</sup>.", "Apc^Min/+ in cancer^3,4."),
        ("10<sup>5</sup> or 10<sup>-5</sup>", "10^5 or 10^-5"),
        ("Ca<sup>2+</sup>, CD4<sup>+</sup>, p53<sup>-/-</sup>", "Ca2+, CD4+, p53-/-"),
        (
            "<sup>18</sup>F at 2 kg/m<sup>2</sup>, 3<sup>rd</sup> B<sub>12</sub>",
            "18F at 2 kg/m2, 3rd B12",
        ),
        ("&lt;i&gt;E. coli&lt;/i&gt; at p &lt; 0.05", "E. coli at p < 0.05"),
    ],
)
def test_a_superscript_is_part_of_a_word_only_if_it_is_no_citation_or_allele(read, marked, plain):
    assert read(file(article(1, marked)))[0].text == plain


def test_an_abstract_with_no_language_is_english(read):
    others = "".join(
        f"<OtherAbstract {language}><AbstractText>{text}</AbstractText></OtherAbstract>"
        for language, text in [('Language="fre"', "La goutte."), ("", "Gout.")]
    )
    content = file(article(1, "A.").replace("</Article>", f"</Article>{others}"))
    assert read(content)[0].text == "A. Gout."


AUTHORS = '<AuthorList CompleteYN="Y">\n<Author><LastName>Doe</LastName></Author>\n</AuthorList>\n'
ABSTRACT = "<Abstract><AbstractText>Kept.</AbstractText></Abstract>"


@pytest.mark.parametrize(
    "rest",
    [
        ABSTRACT + AUTHORS,
        AUTHORS + ABSTRACT + AUTHORS,
        "<AuthorList/>" + ABSTRACT + AUTHORS,
        '<AuthorList CompleteYN="Y"/>' + ABSTRACT + AUTHORS,
        "<AuthorListing/>" + ABSTRACT + AUTHORS,
        "<!-- <AuthorList> -->" + ABSTRACT + AUTHORS,
    ],
)
def test_passing_over_the_authors_loses_nothing_else(read, rest):
    records = read(file(*(article(pmid, "Title.", rest) for pmid in (1, 2, 3))))
    assert [(r.id, r.text) for r in records] == [(pmid, "Title. Kept.") for pmid in "123"]


def test_a_record_that_breaks_off_in_its_authors_does_not_take_the_next_ones_text(read):
    whole = article(2, "Second.", AUTHORS)
    broken = whole[: whole.index("</AuthorList>")]
    text = file(article(1, "First."), broken, article(3, "Third.", AUTHORS + ABSTRACT))
    with pytest.raises(InputError, match="not well formed"):
        read(text)


def test_a_fault_after_the_authors_is_named_by_its_own_line(read):
    text = file(
        article(1, "A.", AUTHORS), article(2, "B.", AUTHORS), article(3, "C.", AUTHORS + "&")
    )
    line = text[: text.index("&")].count("\n") + 1
    with pytest.raises(InputError, match=rf"\b{line}\b.*not well formed"):
        read(text)
