"""index.html in Chromium. NEARNER_BROWSER=required makes a missing browser a failure."""

import json
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from nearner.summary import page

QUIET = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
QUIET += " --disable-component-update --disable-sync"
MARKUP = "</script><img src=x onerror=document.title='ran'><!--&amp;"


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    names = ("chromium", "chromium-browser", "google-chrome")
    browser, driver = next(filter(None, map(shutil.which, names)), ""), shutil.which("chromedriver")
    if not (browser and driver):
        stop = pytest.fail if os.environ.get("NEARNER_BROWSER") == "required" else pytest.skip
        stop("chromium and chromedriver are not both on PATH")
    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for argument in [*QUIET.split(), f"--user-data-dir={tmp_path_factory.mktemp('profile')}"]:
        options.add_argument(argument)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as running:
        yield running


class Page:
    def __init__(self, browser, folder, width):
        self.browser, self.address = browser, (folder / "index.html").as_uri()
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get(self.address)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    def press(self, *keys):
        """Returns the text of what then has the focus."""
        ActionChains(self.browser).send_keys(*keys).perform()
        return self.browser.switch_to.active_element.text

    def tab_to(self, text):
        assert any(self.press(Keys.TAB).startswith(text) for _ in range(25))

    def requests(self):
        """Those that this page has made."""
        events = (json.loads(e["message"])["message"] for e in self.browser.get_log("performance"))
        sent = (e["params"] for e in events if e["method"] == "Network.requestWillBeSent")
        return {one["request"]["url"] for one in sent if one["documentURL"] == self.address}


@pytest.fixture
def visit(chromium, summarize):
    yield lambda records, width=1280: Page(chromium, summarize(records).folder, width)
    assert chromium.get_log("browser") == []


@pytest.fixture
def records(document):
    gout = "DIS MONDO:0005393 = gout"
    return [
        document(f"😀 {{Podagra|{gout}}} yields to {{colchicine|CHE}}.", "12345678"),
        document(f"We saw {{gout|{gout}}} with {{asthma|DIS}}.", "7"),
        document("It was not {gout|DIS MONDO:0005393 negated} but {Ménière disease|DIS}."),
        document("We gave " + ". Then ".join(f"{{salt {n}|CHE}}" for n in range(70)) + "."),
    ]


def test_the_chart_and_the_table_show_sort_and_search(visit, records):
    page = visit(records)
    assert page.texts("[role=tab]") == ["Diseases3", "Chemicals71"]
    first = ["goutPodagra", "MONDO:0005393", "2", "2", "1"]
    assert page.texts("#concepts tbody tr:first-child td") == first
    widths = [page.one(f"#chart li:nth-child({n}) .fill").rect["width"] for n in (1, 2)]
    assert widths[0] == pytest.approx(2 * widths[1], abs=1) and widths[1] > 50
    for names in (["asthma", "gout", "Ménière disease"], ["Ménière disease", "gout", "asthma"]):
        page.one("#concepts th button").click()
        assert page.texts("#concepts .name") == names
    assert page.one("#concepts th").get_attribute("aria-sort") == "descending"
    for typed, names in [
        ("podag", ["gout"]),
        ("0005393", ["gout"]),
        ("MENIERE", ["Ménière disease"]),
        ("colch", ["colchicine"]),
        ("zebra", []),
    ]:
        page.one("#search").clear()
        page.one("#search").send_keys(typed)
        assert page.texts("#concepts .name") == names
    assert page.one("#status").text == "Nothing matches."


def test_a_concept_opens_to_its_sentences_and_partners(visit, records):
    page = visit(records)
    page.one("#chart li").click()
    assert page.texts("#details > blockquote mark") == ["Podagra", "gout", "gout"]
    assert page.texts("#details mark.negated") == ["gout"]
    assert sorted(page.texts(".partners .name")) == ["asthma", "colchicine"]
    assert sorted(page.texts(".partners mark.partner")) == ["asthma", "colchicine"]
    assert set(page.texts("#details cite a")) == {"PMID 12345678"}
    link = page.one("#details cite a").get_attribute("href")
    assert link == "https://pubmed.ncbi.nlm.nih.gov/12345678/"
    assert page.requests() == {page.address}


def test_the_keyboard_does_everything(visit, records):
    page = visit(records)
    page.tab_to("Diseases")
    assert page.press(Keys.ARROW_RIGHT).startswith("Chemicals")
    assert len(page.texts("#concepts .name")) == 50
    page.one("#more").send_keys(Keys.ENTER)
    assert page.browser.switch_to.active_element.text == page.texts("#concepts .name")[50]
    page.one("#search").send_keys("gout")
    page.tab_to("Name")
    assert page.press(Keys.SPACE).startswith("Name")
    assert page.one("#concepts th").get_attribute("aria-sort") == "ascending"
    page.tab_to("gout")
    page.press(Keys.ENTER)
    page.tab_to("asthma")
    page.press(Keys.ENTER)
    assert page.one("#concept-name").text == "asthma"
    page.tab_to("Back")
    page.press(Keys.ENTER)
    assert page.one("#concept-name").text == "gout"
    assert page.press(Keys.ESCAPE) == "gout"
    assert not page.one("dialog").is_displayed()


def test_nothing_overflows_a_narrow_screen(visit, records, document):
    word = "poly" * 40
    long = [document(f"{{{word}|DIS X:{word}}} and {{gout|{word}}}.", word + n) for n in "abc"]
    page = visit(records + long, width=360)
    overflow = "return arguments[0].scrollWidth - arguments[0].clientWidth"
    assert page.browser.execute_script(overflow, page.one("html")) == 0
    page.one("#concepts .name").click()
    assert page.one("dialog").rect["width"] <= 360
    assert page.browser.execute_script(overflow, page.one("dialog")) == 0


def test_markup_stays_text(visit, document):
    record = document(f"{{{MARKUP}|X}} and {{gout|X}} {MARKUP}", MARKUP)
    record["entities"][0] |= {"label": MARKUP, "kb_id": "javascript:alert(1)", "name": MARKUP}
    page = visit([record])
    page.one("#concepts .name").click()
    assert page.one("#concept-name").text == MARKUP
    assert page.texts("#details > blockquote") == [f"{record['text']} {MARKUP}"]
    assert not page.texts("img, dialog a")
    assert page.browser.title != "ran"


def test_a_summary_of_only_generic_words_says_so(visit, document):
    assert "--generic" in visit([document("A {drug|CHE}.")]).one("#panel").text


def test_a_page_that_would_be_too_large_says_what_it_left_out(visit, document, monkeypatch):
    monkeypatch.setattr(page, "MOST_BYTES", 20_000)
    monkeypatch.setattr(page, "FULL_BYTES", 8_000)
    common = [f"{{salt {n}|CHE}} with {{salt {n + 1}|CHE}}." for n in range(400)]
    shown = visit([document(text) for text in [*common, "One {gout|DIS}."]])
    assert len(shown.texts("#data")[0]) < 20_500
    assert shown.texts("#concepts .name") == ["gout"]
    shown.one("[role=tab]:last-child").click()
    absent = 401 - int(shown.one("[role=tab]:last-child .quiet").text)
    assert 0 < absent < 401
    assert f"{absent} rarer ones are only in concepts.csv" in shown.one("#status").text
    assert f"of the 402 concepts, and leaves out {absent}." in shown.one("#notes").text
    assert "only one sentence" in shown.one("#notes").text
