"""Reading an annotated corpus to train or score on."""

from __future__ import annotations

import os
import unicodedata
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from nearner.files.compression import file_name
from nearner.files.errors import InputError, NearnerWarning
from nearner.formats.annotated import by_domain, state_annotated
from nearner.formats.input_file import plain_name
from nearner.formats.label_map import LabelMap
from nearner.formats.listing import distinct_stems, input_files
from nearner.formats.mentions import in_order, trimmed, without_overlaps
from nearner.formats.offsets import splits_word
from nearner.formats.reading import READERS, read_records, recognise
from nearner.formats.record import Mention, Record
from nearner.formats.repeats import noting_repeats

_RULES = {
    "discontinuous": "discontinuous (read from first to last fragment)",
    "moved": "a character or two from their quoted text (moved to fit)",
    "overlapping": "overlapping (left out for a longer one)",
    "padded": "with white space at an end (trimmed)",
    "inside": "starting or ending inside a word (kept, though no tagger can find them)",
}
#: In these formats, a text that nobody has annotated looks like one that has no mentions.
_NO_WORD_FOR_NONE = ("pubtator", "bioc", "conll", "opennlp")


def corpus_name(path: str | os.PathLike[str]) -> str:
    """The domain of a corpus whose documents name none: its file or folder, without suffixes."""
    if os.fspath(path) == "-":
        return "stdin"
    whole = Path(os.path.abspath(path))
    return whole.name if whole.is_dir() else plain_name(whole).stem


def warn_adjusted(name: str, adjusted: Counter[str]) -> None:
    if counts := [f"{adjusted[kind]:,} {rule}" for kind, rule in _RULES.items() if adjusted[kind]]:
        warnings.warn(f"{name}: mentions {'; '.join(counts)}", NearnerWarning, stacklevel=3)


def _is_annotated(file: Path, format: str | None, options: Mapping[str, Any]) -> bool:
    """Only JSON and DocBins can say that a document has no mentions. Other files must have one."""
    name = (format or recognise(file, options.get("encoding"), options.get("columns"))).lower()
    if not getattr(READERS.get(name), "HOLDS_MENTIONS", True):
        return False
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", NearnerWarning)  # They come when it is read in earnest.
        for record in read_records(file, name, **options):
            if record.mentions or (name not in _NO_WORD_FOR_NONE and record.is_annotated):
                return True
    return False


def _annotated_files(
    path: Path, files: list[Path], format: str | None, options: Mapping[str, Any]
) -> list[Path]:
    """The `files` of a folder that have annotations, with a warning; all of them if none has."""
    annotated = [file for file in files if path.is_dir() and _is_annotated(file, format, options)]
    if annotated and (skipped := sorted(set(files) - set(annotated))):
        warnings.warn(
            f"{path}: skipped {len(skipped):,} of {len(files):,} files that have no annotations, "
            f"such as {skipped[0].name} (in brat, a missing or empty .ann); --keep-unannotated "
            "keeps them",
            NearnerWarning,
            stacklevel=3,
        )
    return annotated or files


def records_by_file(
    paths: Sequence[Path],
    format: str | None,
    *,
    keep_unannotated: bool,
    adjusted: Counter[str],
    **options: Any,
) -> Iterator[tuple[Path, Path, Record]]:
    """Each record, after the path that named it and its file. The `options` are `read_records`'s.

    Where a folder has annotated files, the others are skipped. With `keep_unannotated`, what is
    not annotated is read as having no mentions.
    """
    listed = {path: input_files(path) for path in paths}
    named = {file.resolve(): (path, file) for path in reversed(listed) for file in listed[path]}
    stems = distinct_stems(file for _, file in named.values())
    for path, files in listed.items():
        files = [file for file in files if named[file.resolve()] == (path, file)]
        for file in files if keep_unannotated else _annotated_files(path, files, format, options):
            stem = stems.get(file)
            for record in read_records(file, format, adjusted=adjusted, stem=stem, **options):
                if keep_unannotated and not record.is_annotated:
                    record.unannotated = ()
                yield path, file, record


def _tidy(record: Record, label_map: LabelMap, keep_overlaps: bool, adjusted: Counter[str]) -> None:
    distinct: dict[tuple[int, int, str], Mention] = {}
    for given in record.mentions:
        mention = trimmed(given, record.text)
        adjusted["padded"] += mention is not given
        label = unicodedata.normalize("NFC", mention.label)
        if (label := label_map.rename(label)) != mention.label:
            mention = replace(mention, label=label)
        if mention.start < mention.end and mention.label:
            distinct.setdefault((mention.start, mention.end, mention.label), mention)
    record.mentions = (in_order if keep_overlaps else without_overlaps)(distinct.values())
    if record.annotated is not None:
        record.annotated = frozenset(label_map.get(label, label) for label in record.annotated)
    adjusted["overlapping"] += len(distinct) - len(record.mentions)
    adjusted["inside"] += sum(
        splits_word(record.text, mention.start) or splits_word(record.text, mention.end)
        for mention in record.mentions
    )


def corpus_of(
    records: Iterable[Record],
    name: str,
    *,
    domain: str | None = None,
    label_map: Mapping[str, str] | None = None,
    keep_overlaps: bool = False,
    name_domains: bool = True,
    default_domain: str | None = None,
    adjusted: Counter[str] | None = None,
    by_file: Mapping[str, Sequence[Record]] | None = None,
) -> list[Record]:
    """The `records` that have text, changed in place to be as `read_corpus` describes.

    Messages call the corpus `name`, which is also the default of `default_domain`. Records that
    come from files bring the readers' counts in `adjusted`, and are grouped in `by_file`.
    """
    records = [record for record in records if record.text.strip()]
    if not records:
        raise InputError(name, None, "no documents")
    adjusted = Counter(adjusted)
    renaming = label_map if isinstance(label_map, LabelMap) else LabelMap(label_map)
    for record in records:
        record.domain = domain or record.domain
        if name_domains:
            record.domain = record.domain or default_domain or name
        _tidy(record, renaming, keep_overlaps, adjusted)
    if not any(record.mentions for record in records):
        cause = f"no mentions in its {len(records):,} document(s); an annotated corpus is needed"
        raise InputError(name, None, cause)
    warn_adjusted(name, adjusted)
    if skipped := sum(not record.is_annotated for record in records):
        message = (
            f"{name}: skipped {skipped:,} of {len(records):,} documents that are not annotated"
        )
        warnings.warn(f"{message}; --keep-unannotated keeps them", NearnerWarning, stacklevel=2)
    records = list(noting_repeats((record for record in records if record.is_annotated), name))
    kept = set(map(id, records))
    state_annotated(
        {file: [r for r in own if id(r) in kept] for file, own in (by_file or {}).items()}
    )
    state_annotated(by_domain(records))
    return records


def read_corpus(
    path: str | os.PathLike[str],
    format: str | None = None,
    *,
    domain: str | None = None,
    label_map: Mapping[str, str] | None = None,
    keep_unannotated: bool = False,
    keep_overlaps: bool = False,
    name_domains: bool = True,
    encoding: str | None = None,
) -> list[Record]:
    """The documents of a corpus, each with a domain, and its mentions in order without overlaps.

    `domain` overrides the documents' own. `label_map` renames labels; one mapped to "" is left
    out. Documents that are not annotated are skipped unless `keep_unannotated`. Without
    `name_domains`, a document that names no domain is not given the corpus's name as one.
    `keep_overlaps` is for scoring against all of the gold. A file or a domain that has none of a
    label that is common in the others is taken not to annotate it.
    """
    adjusted: Counter[str] = Counter()
    by_file = defaultdict(list)
    for _, file, record in records_by_file(
        [Path(path)],
        format,
        keep_unannotated=keep_unannotated,
        adjusted=adjusted,
        encoding=encoding,
    ):
        by_file[file_name(file)].append(record)
    return corpus_of(
        (record for in_file in by_file.values() for record in in_file),
        file_name(path),
        domain=domain,
        label_map=label_map,
        keep_overlaps=keep_overlaps,
        name_domains=name_domains,
        default_domain=corpus_name(path),
        adjusted=adjusted,
        by_file=by_file,
    )
