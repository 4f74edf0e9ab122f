"""Structured files that no reader knows, which must not be tagged as one plain text."""

from __future__ import annotations

import re

from nearner.formats.input_file import InputFile

_AS_RIS = "export it as RIS or CSV instead"
_AS_TEXT = "save its text as a plain text file"
_TAGGED = r"(?m)(?=(?s:.*?)^{title}\s)(?=(?s:.*?)^(?:{other})\s)"
_FIELD = r"(?:\s*[-:])?"

#: What the start of a file looks like, and the way forward. The first that matches is named.
_KINDS = [
    (r"%PDF-", "a PDF", _AS_TEXT),
    (r"\{\\rtf", "an RTF document", _AS_TEXT),
    (r"(?m)(%.*\n\s*)*\\documentclass", "LaTeX", _AS_TEXT),
    (
        r"(?is)(<\?xml[^>]*>\s*|<!--((?!-->).)*-->\s*)*"
        r"<(!DOCTYPE html|html|head|body|meta|div)[\s>]",
        "an HTML page",
        f"{_AS_TEXT}; PMC has its articles as XML, which is read",
    ),
    (r"(?s)<.{,300}<records>\s*<record>", "EndNote's XML", _AS_RIS),
    (r"(?s)<.{,300}<resultList>", "Europe PMC's XML", "ask for format=json instead"),
    (r"(?s)<.{,600}xmi:XMI", "UIMA XMI", "in INCEpTION, export WebAnno TSV v3 instead"),
    (
        r"<\?xml|<!DOCTYPE|<!--|<[\w:]+(\s[^<>]*)?>\s*<",
        "XML other than PubMed's, JATS or BioC",
        "convert it to JSON Lines or CSV",
    ),
    (r"(?mis).*?^\s*@[a-z]+ *\{[^\n]*,\s*[\w-]+\s*=", "BibTeX", _AS_RIS),
    (_TAGGED.format(title="%T", other="%[0AX]"), "EndNote's tagged format", _AS_RIS),
    (
        _TAGGED.format(title=f"(?:TI|T1){_FIELD}", other=f"(?:AB|N2|AU|A1|RT){_FIELD}"),
        "a tagged bibliography",
        _AS_RIS,
    ),
    (
        r"(?mis).*?^(<\d+>|RECORD \d+|Record #\d+ of \d+) *\n.*?^ *Title\b",
        "a bibliography",
        _AS_RIS,
    ),
    (r"Scopus\s+EXPORT DATE", "Scopus's plain text", _AS_RIS),
    (
        r"(?s)\d+: .{,1500}?PMID:\s+\d+",
        'PubMed\'s "Summary (text)", which has no abstracts',
        'save the search in the format "PubMed" instead',
    ),
    (r"(\d{4,9}[,;\s]+){2,}\d*\Z", "a list of PMIDs", "fetch them with `nearner tag --pmid`"),
    (
        r"(?m)(format-version:|\[Term\]\nid:)",
        "an OBO ontology",
        "give it to --terms or --gazetteer",
    ),
    (r"T\d+\t\S+ \d+ \d+", "brat's annotations", "name it NAME.ann, beside its text NAME.txt"),
    (r"#FORMAT=WebAnno| *# webanno\.", "WebAnno TSV before version 3", "export version 3 instead"),
    (
        r"(#.*\n)*\d+\t([^\t\n]+\t){8}[^\t\n]+\n\d+\t",
        "CoNLL-U",
        "add a column of tags such as O and B-Gene",
    ),
    (
        r"([^\t\n]*\S\t+\S.*\n){2}([^\t\n]*\S\t.*\n|\n)*([^\t\n]*\S\t.*)?\Z",
        "a table with no column named title, abstract or text",
        "give it such a header, or name its column with --abstract-column",
    ),
    (r"""\[\s*["\[{]|\{\s*['"]""", "JSON", "give each document as an object with a 'text'"),
]
_BY_SUFFIX = {
    ".xml": ("XML other than PubMed's, JATS or BioC", "convert it to JSON Lines or CSV"),
    ".html": ("an HTML page", _AS_TEXT),
    ".htm": ("an HTML page", _AS_TEXT),
    ".bib": ("BibTeX", _AS_RIS),
    ".ris": ("RIS with no 'TY  -' line", "export it again"),
}
#: Of a file's start, so many characters tell.
_TELLING = 20_000


def lookalike(source: InputFile) -> tuple[str, str] | None:
    """What the file looks like and what to do with it; None if it may be prose."""
    head = source.head[:_TELLING]
    if len(source.head) > _TELLING and "\n" in head:
        head = head[: head.rindex("\n") + 1]
    found = ((kind, advice) for pattern, kind, advice in _KINDS if re.match(pattern, head))
    return next(found, _BY_SUFFIX.get(source.suffix))
