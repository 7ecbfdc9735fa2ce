"""The explorer in browsers. Every test also checks that the console stays empty and that no request leaves."""

from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.server.browsers import CONTROL, DOWN, ENTER, TAB, chromium, firefox, resize
from tests.server.support import ENDLESS, MARKUP, eventually, open_query

pytestmark = pytest.mark.integration

WIDE, NARROW = 1280, 390
LADDERS = "Why do workers fall from ladders?"


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


class Tab:
    """Scripts redraw parts of a page at any time, so an element is found and read in one step."""

    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def open(self, path):
        self.browser.get(self.site.url + path)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())"
        return self.browser.execute_script(script, selector)

    def value(self, selector):
        return self.browser.execute_script("return document.querySelector(arguments[0])?.value", selector)

    def has_focus(self, selector):
        return self.browser.execute_script("return document.activeElement.matches(arguments[0])", selector)

    def find(self, selector):
        return eventually(lambda: self.browser.find_elements("css selector", selector))[0]

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def shows(self, selector, text):
        return eventually(lambda: any(text in each for each in self.texts(selector)))

    def lists(self, selector, texts):
        return eventually(lambda: self.texts(selector) == texts)

    def click(self, selector):
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", found := self.find(selector))
        found.click()

    def submit(self, text):
        """Paste a text into the form, and send it."""
        script = "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))"
        self.browser.execute_script(script, self.find("textarea"), text)
        self.click(".run")

    def copy_url(self):
        """Open the page afresh, as somebody would who was sent its URL."""
        url = self.browser.current_url
        self.browser.get("about:blank")
        self.browser.get(url)

    def is_in_sight(self, selector):
        script = """
            const box = document.querySelector(arguments[0]).getBoundingClientRect();
            return box.top >= 0 && box.bottom <= innerHeight"""
        return self.browser.execute_script(script, selector)

    def fits(self):
        overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        return self.browser.execute_script(overflow) == 0

    def forget_refusals(self, status):
        """The browser notes the status of each refused request."""
        assert {str(status) in entry["message"] for entry in self.browser.get_log("browser")} == {True}


@pytest.fixture
def tab(browser, site):
    resize(browser, WIDE)
    yield Tab(browser, site)
    # The content security policy logs any attempt at an outside request.
    assert [entry["message"] for entry in browser.get_log("browser")] == []


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_a_question_leads_to_slices_passages_and_a_document_and_back(tab, width):
    resize(tab.browser, width)
    tab.open("/")
    tab.find("input").send_keys(LADDERS, ENTER)
    tab.shows("#reading", "workers fall from ladders")
    whole = tab.texts("#stated .spread")
    assert tab.texts("#chain .causes a") != [] != tab.texts("#chain .effects a")
    assert tab.find("#chain .causes svg").is_displayed() == (width == WIDE)
    assert tab.fits()

    tab.click('#filters [value="shift=night"]')
    tab.lists(".conditions a", ["shift=night ×"])
    tab.click('#by [value="date:year"]')
    tab.lists(".axis span:last-child", ["2024"])
    tab.click(".timeline a")
    tab.lists(".conditions a", ["shift=night ×", "date=2023 ×"])
    sliced = tab.texts("#stated .spread")
    tab.copy_url()
    assert tab.texts("#stated .spread") == sliced != whole

    tab.click("#stated .label")
    tab.click("#sentences cite a")
    tab.shows("#fields", "night")
    assert tab.is_in_sight("#at")
    assert tab.fits()
    tab.browser.back()
    tab.browser.back()
    tab.lists("#stated .spread", sliced)

    tab.open(f"/ask?q={LADDERS}")
    tab.click('#filters [value="shift=day"]')
    tab.find(".conditions")
    tab.browser.back()
    tab.lists("#stated .spread", whole)
    eventually(lambda: tab.value('#filters [aria-label^="shift"]') == "")
    cause = tab.texts("#chain .causes span")[0]
    tab.click("#chain .causes a")
    tab.lists("h1", [cause])


def test_the_main_path_works_in_firefox(site):
    with firefox() as browser:
        browser.open(site.url)
        browser.click("input")
        browser.press(LADDERS + ENTER)
        browser.shows("#chain .causes", "ladder")
        browser.click("#stated .label")
        browser.shows("#sentences mark.event", "fall")
        browser.click("#sentences cite a")
        browser.shows("#at .prose", "fall")
        browser.click("#at .events a")
        browser.shows(".map .weight", "Re")
        browser.back()
        browser.shows("#fields", "Warehouse")
        browser.open(f"{site.url}/query")
        browser.shows("#editor .k", "SELECT")
        browser.click(".run")
        browser.shows("#results td", "hungry")
        assert browser.errors == []


def test_search_works_by_keyboard_alone(tab):
    tab.open("/ontology")
    tab.press("/")
    tab.press("Why did the dogs bar")
    eventually(lambda: tab.texts("#suggestions a span span:first-child")[:1] == ["The dog barked"])
    tab.press(DOWN, ENTER)
    tab.lists("h1", ["The dog barked"])
    tab.open("/search")
    tab.press("/")
    tab.press("a corroded pipe", ENTER)
    tab.shows("#documents", "corrosion")


def test_a_late_answer_leaves_the_chosen_suggestion_chosen(tab):
    tab.open("/ontology")
    tab.press("/")
    tab.press("dog")
    tab.shows("#suggestions a", "The dog barked")
    # In one step, so that the key comes before the answer to the further letters.
    tab.browser.execute_script("""
        const box = document.activeElement;
        box.value += " barked";
        box.dispatchEvent(new Event("input"));
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowDown"}));
        document.querySelector("#suggestions li").classList.add("earlier");""")
    tab.lists("#suggestions .earlier", [])
    tab.press(ENTER)
    tab.lists("h1", ["The dog barked"])


def test_the_neighbourhood_keeps_its_view_in_the_url(tab, site):
    tab.open(site.page_of("i be tired"))
    tab.find('[data-key="Reason"]').send_keys(ENTER)
    tab.shows(".map .in", "No incoming Reason edges; other types are filtered out")
    assert len(tab.texts(".map path")) == 7
    tab.click(".map .more")
    tab.find(".map .out > :nth-child(12) .toggle").send_keys(ENTER)
    tab.shows(".map li li", "No further Reason edges")
    eventually(lambda: tab.has_focus('[aria-expanded="true"]'))
    drawn = tab.texts(".map li")

    tab.browser.back()
    tab.lists(".map li li", [])
    tab.browser.forward()
    tab.lists(".map li", drawn)
    tab.copy_url()
    tab.lists(".map li", drawn)
    tab.click(".map .weight")
    tab.lists("blockquote mark", ["because"])
    tab.browser.back()
    tab.lists(".map li", drawn)

    for rows in (28, 56, 70):
        tab.find(".map .more").send_keys(ENTER)
        eventually(lambda rows=rows: len(tab.texts(".map .toggle")) == rows)
    eventually(lambda: tab.has_focus(".map .out > :nth-child(57) .toggle"))


def test_a_deep_tree_keeps_its_words_whole_on_a_phone(tab, site):
    resize(tab.browser, NARROW)
    tab.open(site.page_of("extraordinarily long step 0"))
    for level in range(1, 7):
        tab.click(f".map {'li ' * level}.toggle")
    deepest = tab.find(f".map {'li ' * 7}a")
    lines_of_first_word = """
        const word = new Range();
        word.setStart(arguments[0].firstChild, 0);
        word.setEnd(arguments[0].firstChild, "extraordinarily".length);
        return word.getClientRects().length"""
    assert tab.browser.execute_script(lines_of_first_word, deepest) == 1
    assert tab.fits()


def test_pasted_text_is_extracted_and_a_text_too_long_is_kept(tab):
    tab.open("/extract")
    tab.find("textarea").send_keys("The cat hid because the dog barked. <b>", TAB, ENTER)
    tab.shows("#relations li", "the cat hid Reason the dog barked")
    assert tab.texts(".marked .connective") == ["because"]
    assert tab.texts(".marked")[0].endswith("<b>")
    assert tab.texts("#eventualities a")[-1] == "the dog barked"
    assert tab.find(".marked .verb").value_of_css_property("text-decoration-line") == "none"
    tab.submit("word " * 5_000)
    tab.shows("[role=alert]", "20,000")
    assert len(tab.value("textarea")) == 25_000
    tab.forget_refusals(413)


def test_the_editor_runs_and_downloads_and_back_restores_the_query_with_its_rows(tab, tmp_path):
    tab.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    tab.open("/query")
    tab.click('#examples a[href$="what-dogs-do"]')
    tab.shows("#results td", "dog bark")
    tab.shows("#editor pre .k", "SELECT")

    editor = tab.find("textarea")
    editor.clear()
    editor.send_keys("SELECT ?node { ?node rdfs:label 'i eat pizza' }")
    assert tab.find("#outcome.outdated")
    editor.send_keys(CONTROL, ENTER)
    tab.lists("#results td", ["I ate a pizza"])
    tab.click('button[value="csv"]')
    eventually(lambda: any("/eventuality/" in file.read_text() for file in tmp_path.glob("results.csv")))
    tab.browser.back()
    tab.shows("#results td", "dog bark")
    assert "dogs" in tab.value("textarea")


def test_a_long_query_has_a_url_too(tab):
    query = f"SELECT ('long' AS ?kind) {{}} # {'padding ' * 1_000}"
    tab.open("/query")
    tab.submit(query)
    tab.lists("#results td", ["long"])
    tab.copy_url()
    tab.lists("#results td", ["long"])
    assert tab.value("textarea") == query


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_a_fault_is_marked_in_its_numbered_line_and_in_sight(tab, width):
    resize(tab.browser, width, 700)
    tab.open("/query")
    tab.submit("SELECT * {\n" + "?a ?b ?c .\n" * 60 + "?a ?b '😀', rdsf:label }")
    tab.lists('#editor [data-number="62"] mark', ["rdsf:label"])
    tab.shows("[role=alert]", "the prefix rdsf: is unknown")
    assert tab.is_in_sight("[role=alert]")
    assert tab.is_in_sight("#editor mark")
    tab.forget_refusals(400)


def test_a_running_query_says_so_and_is_queued_and_stopped(tab, site):
    # Two workers leave one place for long queries, which this takes.
    with closing(open_query(site, ENDLESS)):
        eventually(site.busy_workers)
        tab.open("/query")
        tab.submit(ENDLESS)
        assert tab.find("#outcome").get_attribute("aria-busy") == "true"
        tab.shows(".progress", "1 queued")
        tab.click(".stop")
        tab.lists("[role=alert]", ["Stopped."])
    eventually(lambda: not site.get("/query/queue").json()["waiting"])


def test_markup_in_the_corpus_is_shown_as_text(tab, site):
    tab.open(site.page_of("zebra run"))
    tab.click("cite a")
    tab.shows(".prose", "<script>")
    tab.open(site.page_of(f"lion {MARKUP}"))
    tab.shows(".map a", MARKUP)
    tab.find("input").send_keys("zebra")
    tab.shows("#suggestions a", MARKUP)
    assert tab.texts("main img, main script, #suggestions img") == []
    tab.open(f"/ask?{urlencode({'q': f'Why {MARKUP}?'})}")
    assert (tab.texts("h1"), tab.texts("main img")) == ([f"Why {MARKUP}?"], [])


def test_every_page_fits_a_phone(tab, site):
    resize(tab.browser, 360)
    edge = site.api("neighbours", node="i be hungry")["edges"][0]["iri"].rpartition("/")[2]
    paths = ["/", "/search?q=pump", "/extract?text=I+ate+because+I+was+hungry.", "/ontology", "/api"]
    paths += ["/query?example=cause-graph", f"/id/relation/{edge}", site.page_of("PersonX be hungry")]
    for path in paths:
        tab.open(path)
        if tab.texts("#neighbourhood"):
            tab.find(".map path")
        assert tab.fits(), path
