"""PubMed as an input to tag."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial

from nearner.files.errors import NearnerError
from nearner.tagging.stream import Input


def pubmed_input(
    pmids: Sequence[str],
    queries: Sequence[str],
    max_results: int | None,
    api_key: str | None,
    email: str | None,
    url: str | None,
) -> Input | None:
    """The records with these ids, then each search's. The last three default to the environment."""
    queries = [query for query in queries if query]
    if max_results and not queries:
        raise NearnerError("--max-results needs --query")
    if not pmids and not queries:
        return None
    from nearner.formats import eutils

    client = eutils.EUtilities(
        url or os.environ.get("NEARNER_EUTILS_URL") or eutils.NCBI,
        api_key or os.environ.get("NCBI_API_KEY"),
        email or os.environ.get("NCBI_EMAIL"),
    )
    return partial(client.records, eutils.parse_pmids(pmids) if pmids else [], queries, max_results)
