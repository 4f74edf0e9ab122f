"""`--pmid` and `--query`, against a loopback server that behaves as E-utilities are documented."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl

import pytest

import nearner
from nearner.files.errors import NearnerError
from nearner.formats import eutils

ARTICLE = """<PubmedArticle><MedlineCitation><PMID>{0}</PMID><Article>
<ArticleTitle>Case {0} of β lupus</ArticleTitle></Article></MedlineCitation></PubmedArticle>"""
KNOWN = range(1, 1000)


def search(fields):
    """The query is the number of matches. They come newest first, at most 300 to a reply."""
    count, start = int(fields["term"]), int(fields["retstart"])
    if start > 9998:
        return "<eSearchResult><ERROR>'retstart' cannot be larger than 9998</ERROR></eSearchResult>"
    page = range(count, 0, -1)[start : start + min(int(fields["retmax"]), 300)]
    ids = "".join(f"<Id>{pmid}</Id>" for pmid in page)
    return f"<eSearchResult><Count>{count}</Count><IdList>{ids}</IdList></eSearchResult>"


def fetch(fields):
    found = sorted(int(pmid) for pmid in fields["id"].split(",") if int(pmid) in KNOWN)
    return f"<PubmedArticleSet>{''.join(map(ARTICLE.format, found))}</PubmedArticleSet>"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fields = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.requests.append((self.path, fields))
        if self.server.faults:
            status, body, headers = self.server.faults.pop(0)
        else:
            answer = {"/esearch.fcgi": search, "/efetch.fcgi": fetch}[self.path]
            status, body, headers = 200, answer(fields), {}
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """The client's clock moves only when it sleeps, and `slept` lists its pauses."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.faults, server.slept = [], [], []
        clock = SimpleNamespace(sleep=server.slept.append, monotonic=lambda: sum(server.slept))
        monkeypatch.setattr(eutils, "time", clock)
        monkeypatch.setattr("urllib3.util.retry.time", clock)
        monkeypatch.setenv("NEARNER_EUTILS_URL", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("NEARNER_OFFLINE", "1")
        for name in ("NCBI_API_KEY", "NCBI_EMAIL"):
            monkeypatch.delenv(name, raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_pmids_come_in_order_and_missing_ones_are_named(tag, server):
    result = tag("--pmid", "7,5000", "--pmid", "PMID: 3 7", "--email", "a@example.org")
    assert [row["text"] for row in result.rows] == ["Case 7 of β lupus", "Case 3 of β lupus"]
    assert result.rows[0]["entities"][0]["text"] == "lupus"
    assert result.status == 3 and "PMID 5000: not found" in result.err
    [(_, fields)] = server.requests
    assert (fields["db"], fields["tool"], fields["email"]) == ("pubmed", "nearner", "a@example.org")


def test_no_pmid_exists(tag, server):
    error = "<eFetchResult><ERROR>ID list is empty! Possibly no correct IDs.</ERROR></eFetchResult>"
    server.faults = [(400, error, {})]
    result = tag("--pmid", "5000")
    assert result.status == 3 and "PMID 5000: not found" in result.err


@pytest.mark.parametrize(("key", "per_second"), [("", 3), ("secret", 10)])
def test_a_query_is_paged_within_the_rate_limit(tag, server, monkeypatch, key, per_second):
    monkeypatch.setenv("NCBI_API_KEY", key)
    result = tag("--query", "650")
    assert [int(row["id"]) for row in result.rows] == list(range(650, 0, -1))
    assert [path for path, _ in server.requests] == ["/esearch.fcgi"] * 3 + ["/efetch.fcgi"] * 4
    assert {fields.get("api_key", "") for _, fields in server.requests} == {key}
    assert len(server.slept) == 7
    assert all(1 < pause * per_second < 1.2 for pause in server.slept[1:])


def test_the_result_cap(tag):
    result = tag("--query", "10000")
    assert (result.status, result.out) == (1, "") and "matches 10,000 records" in result.err
    result = tag("--query", "900", "--max-results", "2")
    assert [row["id"] for row in result.rows] == ["900", "899"]
    assert "first 2 of 900" in result.err
    assert "no record matches" in tag("--query", "0").err


def test_passing_faults_are_retried(tag, server):
    server.faults = [
        (429, '{"error": "API rate limit exceeded"}', {"Retry-After": "7"}),
        (502, "", {}),
        (200, "<PubmedArticleSet><Pub", {}),
        (200, "<PubmedArticleSet/>", {"Content-Length": "999"}),
        (200, "<eFetchResult><ERROR>Search Backend failed</ERROR></eFetchResult>", {}),
    ]
    assert [row["id"] for row in tag("--pmid", "1").rows] == ["1"]
    assert [pause for pause in server.slept if pause] == [7, 2, 4, 8, 16]


def test_a_passing_fault_may_come_as_a_bad_request(tag, server):
    body = "<eFetchResult><ERROR>proxy_stream(): Error 502 <h1>Try again later</ERROR>"
    server.faults = [(400, body, {}), (400, body, {"Retry-After": "soon"})]
    assert [row["id"] for row in tag("--pmid", "1").rows] == ["1"]
    server.faults = [(429, "", {"Retry-After": "9999"})]
    assert tag("--pmid", "1").rows and max(server.slept) == 120


@pytest.mark.parametrize(
    ("fault", "tries", "message"),
    [
        ((503, "", {}), 6, "HTTP 503 Service Unavailable; gave up after 6 tries"),
        ((400, '{"error": "API key invalid", "api-key": "secret"}', {}), 1, "API key invalid"),
        ((302, "", {"Location": "/elsewhere"}), 1, "HTTP 302"),
        ((200, "<html>Sign in</html>", {}), 1, "expected <PubmedArticleSet>"),
    ],
)
def test_lasting_faults_end_the_run(tag, server, tmp_path, fault, tries, message):
    server.faults = [fault] * 9
    result = tag("--pmid", "1", "--api-key", "secret", "-o", "out.jsonl")
    assert result.status == 1 and message in result.err and "secret" not in result.err
    assert len(server.requests) == tries and not list(tmp_path.iterdir())


def test_a_word_that_is_no_pmid(tag, server):
    assert "'PMC123' is not a PMID" in tag("--pmid", "1,PMC123").err
    assert not server.requests


def test_offline_allows_only_loopback():
    # Making a client sends nothing.
    with pytest.raises(NearnerError, match="NEARNER_OFFLINE is set"):
        eutils.EUtilities("https://eutils.invalid/")


def test_queries_add_up_and_a_limit_asks_for_the_best_matches(tag, server):
    result = tag("--query", "9", "--query", "5", "--max-results", "2")
    assert [row["id"] for row in result.rows] == ["9", "8", "5", "4"]
    assert [fields.get("sort") for _, fields in server.requests] == ["relevance"] * 2 + [None]


def test_esearch_s_own_warnings_are_shown(tag, server):
    messages = ["Wildcard search for 'a*' used only the first 600 variations.", "No items found."]
    listed = "".join(f"<OutputMessage>{message}</OutputMessage>" for message in messages)
    reply = f"<eSearchResult><Count>0</Count><WarningList>{listed}</WarningList></eSearchResult>"
    server.faults = [(200, reply, {})]
    said = tag("--query", "a*").err
    assert messages[0] in said and messages[1] not in said


def test_from_python_a_missing_pmid_draws_a_warning(ruler):
    with pytest.warns(nearner.NearnerWarning, match="PMID 5000: not found"):
        assert len(list(nearner.tag(pmid=[7, 5000], model=ruler))) == 1
