"""PubMed through NCBI's E-utilities: ESearch finds PMIDs, and EFetch gives their records."""

from __future__ import annotations

import ipaddress
import os
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import requests
from lxml import etree
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from nearner.files.errors import InputError, NearnerError, NearnerWarning
from nearner.formats.input_file import InputFile, shown
from nearner.formats.readers import pubmed
from nearner.formats.record import Record

NCBI = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
NAME = "PubMed"
#: ESearch gives no more of a PubMed search than this, however it is paged.
MOST_RESULTS = 9_999
FETCH_SIZE = 200
#: The tries after the first: at once, then after 2, 4, 8 and 16 seconds, or as the server asks.
RETRY = Retry(5, backoff_factor=1, retry_after_max=120)

_TIMEOUTS = (10, 120)
_NO_SUCH_IDS = "ID list is empty"
#: What ESearch says of things that we report ourselves.
_ROUTINE = re.compile(r"No items found|Restrictions achieved")
# The server reports its own passing faults as it does a bad request, with HTTP 200 or 400.
_PASSING = re.compile(r"backend|temporar|time.?out|proxy|try again", re.IGNORECASE)


class _TryAgain(Exception):
    pass


def parse_pmids(lists: Iterable[str]) -> list[str]:
    """The distinct PMIDs in lists such as "12058348, PMID: 11704759", in order."""
    pmids = []
    for word in re.findall(r"[^\s,;]+", re.sub(r"(?i)pmid:?", " ", " ".join(lists))):
        if not re.fullmatch(r"0*[1-9][0-9]{0,9}", word):
            raise NearnerError(f"{shown(word)} is not a PMID, which is a number such as 12058348")
        pmids.append(word.lstrip("0"))
    if not pmids:
        raise NearnerError("--pmid was given no PMID")
    return list(dict.fromkeys(pmids))


def _is_loopback(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise NearnerError(f"{shown(url)} is not an http or https URL")
    try:
        return ipaddress.ip_address(parts.hostname).is_loopback
    except ValueError:
        return parts.hostname == "localhost"


class EUtilities:
    """A client that makes at most 3 requests a second, or 10 with an API key."""

    def __init__(self, url: str, api_key: str | None = None, email: str | None = None) -> None:
        local = _is_loopback(url)
        if not local and os.environ.get("NEARNER_OFFLINE", "0") not in ("", "0"):
            raise NearnerError(f"NEARNER_OFFLINE is set, so nothing is fetched from {url}")
        self._url, self._api_key = url.rstrip("/"), api_key
        self._common = {"db": "pubmed", "tool": "nearner", "email": email, "api_key": api_key}
        # A little over the limit's interval, since requests do not arrive as evenly as they leave.
        self._interval = 0.11 if api_key else 0.37
        self._next_request = 0.0
        self._session = requests.Session()
        self._session.trust_env = not local  # No proxy for this machine's own servers.

    def records(
        self,
        pmids: list[str],
        queries: Sequence[str],
        most: int | None,
        on_error: Callable[[InputError], None] | None = None,
    ) -> Iterator[Record]:
        """The records of `pmids`, then those that match each query, each once."""
        matches = [pmid for query in queries for pmid in self.search(query, most)]
        return self.fetch(list(dict.fromkeys(pmids + matches)), on_error)

    def search(self, query: str, most: int | None = None) -> list[str]:
        """The PMIDs that match, the `most` best. With no `most`, all of them or an error."""
        order = {"sort": "relevance"} if most else {}  # PubMed's "Best match".
        found: list[str] = []
        wanted = min(most or MOST_RESULTS, MOST_RESULTS)
        while len(found) < wanted:
            place = {"retstart": len(found), "retmax": wanted - len(found)}
            reply = self._call("esearch", "eSearchResult", term=query, **place, **order)
            count = int(reply.findtext("Count"))
            if not found:
                _check_search(reply, query, count, most)
            wanted = min(wanted, count)
            page = [element.text for element in reply.iterfind("IdList/Id")]
            if not page and len(found) < wanted:
                raise self._error(f"it gave only {len(found):,} of {count:,} results")
            found += page
        return list(dict.fromkeys(found[:wanted]))

    def fetch(
        self, pmids: list[str], on_error: Callable[[InputError], None] | None
    ) -> Iterator[Record]:
        """The records in the order asked for. `on_error`, or a warning, names each not found."""
        for start in range(0, len(pmids), FETCH_SIZE):
            wanted = pmids[start : start + FETCH_SIZE]
            reply = self._call("efetch", "PubmedArticleSet", id=",".join(wanted), retmode="xml")
            source = InputFile(Path(NAME), iter([etree.tostring(reply.getroottree())]), {}, None)
            records, cause = {}, "not found"
            for item in pubmed.read(source):
                source.end_record()
                if isinstance(item, Record):
                    records[item.id] = item
                else:
                    cause = f"not found, or else unreadable ({item.cause})"
            for pmid in wanted:
                if pmid in records:
                    yield records[pmid]
                elif on_error:
                    on_error(InputError(NAME, f"PMID {pmid}", cause))
                else:
                    warnings.warn(f"{NAME}, PMID {pmid}: {cause}", NearnerWarning, stacklevel=2)

    def _call(self, utility: str, root: str, **fields: Any) -> Any:
        """Retries are counted here, not by the session, since a reply's text can call for one."""
        retry = RETRY
        while True:
            response = None
            try:
                response = self._post(utility, fields)
                return self._reply(response, root)
            except _TryAgain as failure:
                if not retry.total:
                    raise self._error(
                        f"{failure}; gave up after {len(retry.history) + 1} tries"
                    ) from None
                retry = retry.increment()
                try:
                    retry.sleep(None if response is None else response.raw)
                except InvalidHeader:
                    retry.sleep()

    def _post(self, utility: str, fields: dict[str, Any]) -> requests.Response:
        """POST has room for long lists and queries, and keeps the key out of URLs and logs."""
        time.sleep(max(0.0, self._next_request - time.monotonic()))
        self._next_request = time.monotonic() + self._interval
        try:
            return self._session.post(
                f"{self._url}/{utility}.fcgi",
                data={**self._common, **fields},
                timeout=_TIMEOUTS,
                allow_redirects=False,
            )
        except ValueError as error:
            raise self._error(f"not a usable URL ({error})") from error
        except requests.RequestException as error:
            raise _TryAgain(f"no complete answer ({type(error).__name__})") from error

    def _reply(self, response: requests.Response, root: str) -> Any:
        status = f"HTTP {response.status_code} {response.reason}"
        if response.status_code in (408, 429) or response.status_code >= 500:
            raise _TryAgain(status)
        if response.status_code != 200 and _NO_SUCH_IDS not in response.text:
            cause = f"{status}: {self._quoted(response.text)}"
            is_passing = response.status_code == 400 and _PASSING.search(response.text)
            raise _TryAgain(cause) if is_passing else self._error(cause)
        parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
        try:
            reply = etree.fromstring(response.content, parser)
        except etree.XMLSyntaxError as error:
            raise _TryAgain("its reply is not XML, or is cut short") from error
        if problem := reply.findtext("ERROR"):
            if _NO_SUCH_IDS in problem:
                return etree.Element(root)
            cause = self._quoted(problem)
            raise _TryAgain(cause) if _PASSING.search(problem) else self._error(cause)
        counted = root != "eSearchResult" or reply.findtext("Count", "").isdecimal()
        if reply.tag != root or not counted:
            raise self._error(f"expected <{root}>, got {self._quoted(response.text)}")
        return reply

    def _quoted(self, text: str) -> str:
        text = text.replace(self._api_key, "(the API key)") if self._api_key else text
        return repr(" ".join(text.split())[:200])

    def _error(self, cause: str) -> InputError:
        return InputError(self._url, None, cause)


def _check_search(reply: Any, query: str, count: int, most: int | None) -> None:
    if count > MOST_RESULTS and (most is None or most > MOST_RESULTS):
        raise NearnerError(
            f"the query matches {count:,} records, and PubMed gives at most {MOST_RESULTS:,}. "
            "Narrow it (by date: AND 2020:2021[dp]), give --max-results, or tag the baseline files"
        )
    notes = [
        f"PubMed ignored part of the query ({element.tag}): {shown(element.text)}"
        for element in reply.xpath("ErrorList/* | WarningList/*[not(self::OutputMessage)]")
    ]
    notes += [
        f"PubMed says of the query: {' '.join((element.text or '').split())[:300]!r}"
        for element in reply.iterfind("WarningList/OutputMessage")
        if not _ROUTINE.match(element.text or "")
    ]
    if not count:
        notes.append(f"no record matches {shown(query)}")
    elif most and count > most:
        notes.append(
            f"taking the first {most:,} of {count:,} matches, in PubMed's Best Match order"
        )
    for note in notes:
        warnings.warn(note, NearnerWarning, stacklevel=3)
