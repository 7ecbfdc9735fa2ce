"""The explorer in Chromium. Every test also checks that the console stays empty and that no request leaves."""

import pytest

import aser_rdf
from aser_rdf import resources
from aser_rdf.commonsense.assertions import Assertion, write_assertions
from aser_rdf.concepts.layer import conceptualize
from aser_rdf.graph.layers import write_layer
from tests.server.support import chromium, eventually, resize, serving

pytestmark = pytest.mark.integration

MARKUP = '<img src=x onerror="document.title=1">'
ENTER, DOWN, TAB, CONTROL = "\ue007", "\ue015", "\ue004", "\ue009"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explorer")
    store = folder / "store"
    (folder / "markup.txt").write_text('The zebra ran because the lion roared </p><script>alert("x")</script>.')
    (folder / "markup.tsv").write_text(f"i be hungry {MARKUP}\tResult\tzebra {MARKUP}\n")
    aser_rdf.build([resources.EXAMPLES / "stories", folder / "markup.txt"], store=store, workers=1)
    aser_rdf.import_graph(folder / "markup.tsv", store=store)
    conceptualize(store=store)
    with write_layer(store, "conceptnet", {}) as writer:
        fact = aser_rdf.describe(writer.graph, "dog bark").node.iri
        write_assertions(writer, [Assertion("dog", "CapableOf", "bark", 0.9, "s-v", (fact,))])
    with serving(store, cache=folder / "cache") as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


class Tab:
    def __init__(self, browser, site):
        self.browser, self.site = browser, site

    def open(self, path):
        self.browser.get(self.site.url + path)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent.trim())"
        return self.browser.execute_script(script, selector)

    def find(self, selector):
        return eventually(lambda: self.browser.find_elements("css selector", selector))[0]

    def press(self, *keys):
        self.browser.switch_to.active_element.send_keys(*keys)

    def shows(self, selector, text):
        return eventually(lambda: any(text in each for each in self.texts(selector)))


@pytest.fixture
def tab(browser, site):
    resize(browser, 1280)
    yield Tab(browser, site)
    # The content security policy logs any attempt at an outside request.
    assert [entry["message"] for entry in browser.get_log("browser")] == []


def test_the_overview_leads_to_a_node_and_to_edges(tab, site):
    tab.open("/")
    assert f"{site.api('stats')['eventualities']:,}" in tab.texts(".counts dd")
    label = tab.texts("#starts a")[0]
    tab.find("#starts a").click()
    assert tab.shows("h1", label)
    tab.open("/")
    tab.find("#types a").click()
    assert tab.shows("#results td", "-Precedence-")


def test_search_works_by_keyboard_alone(tab):
    tab.open("/ontology")
    tab.press("/")
    tab.press("The dogs were bark")
    eventually(lambda: tab.texts("#suggestions a span")[:1] == ["dog bark"] and tab.texts("#suggestions a")[1:])
    tab.press(DOWN, ENTER)
    assert tab.shows("h1", "dog bark")
    tab.press("/")
    tab.press("I am starving", ENTER)
    assert tab.shows("h1", "I am starving")


def test_a_node_has_its_answers_parse_sentences_concepts_and_triples(tab, site):
    tab.open(site.page_of("i be hungry"))
    assert "i skip breakfast" in tab.texts(".answers:first-child a")
    assert "i eat pizza" in tab.texts(".answers:last-child a")
    assert tab.texts("#parse .arc") == ["nsubj", "acomp"]
    assert {"so", "because"} <= set(tab.texts("#sentences mark"))
    tab.find("#concepts a").click()
    assert tab.shows("h1", "PersonX be hungry")
    assert "i be hungry" in tab.texts("#instances a")
    tab.open(site.page_of("dog bark"))
    assert tab.shows("#commonsense li", "dog CapableOf bark")


def test_the_neighbourhood_is_filtered_expanded_and_shared(tab, site):
    tab.open(site.page_of("i be hungry"))
    tab.find('[data-key="Result"]').send_keys(ENTER)
    eventually(lambda: {text.split()[0] for text in tab.texts(".map .weight")} == {"Result"})
    assert len(tab.texts(".map path")) == site.api("neighbours", node="i be hungry", types="Result")["total"]
    assert (
        len({each.get_attribute("stroke-width") for each in tab.browser.find_elements("css selector", ".map path")}) > 1
    )

    tab.find('[data-key="all"]').click()
    tab.find(".map .out .more")
    tab.find(".map .out .toggle").send_keys(ENTER)
    tab.find(".map li li .toggle")
    eventually(lambda: tab.browser.switch_to.active_element.get_attribute("aria-expanded") == "true")
    drawn = tab.texts(".map a")
    tab.browser.refresh()
    eventually(lambda: tab.texts(".map a") == drawn)

    tab.find(".map .out .more").click()
    eventually(lambda: len(tab.texts(".map a")) > len(drawn))
    tab.find(".map .weight").click()
    assert tab.shows(".kind", "relation")
    assert tab.texts("blockquote mark")


def test_an_unseen_event_gets_marked_guesses(tab):
    tab.open("/search?q=I+am+hungry+at+the+zoo")
    tab.find(".hint a").click()
    assert tab.shows(".answers .tag", "guess")


def test_pasted_text_is_extracted(tab):
    tab.open("/extract")
    tab.find("textarea").send_keys("The cat hid because the dog barked. <b>", TAB, ENTER)
    assert tab.shows("#relations li", "cat hide Reason dog bark")
    assert tab.texts(".marked .connective") == ["because"]
    assert tab.texts(".marked")[0].endswith("<b>")
    assert tab.texts("#eventualities a")[-1] == "dog bark"


def test_the_editor_runs_examples_and_queries_and_downloads(tab, tmp_path):
    tab.browser.execute_cdp_cmd("Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)})
    tab.open("/query")
    tab.find('#examples a[href$="what-dogs-do"]').click()
    assert tab.shows("#results td a", "dog bark")
    assert tab.shows("#editor pre .k", "SELECT")

    editor = tab.find("textarea")
    editor.clear()
    editor.send_keys("SELECT ?node { ?node rdfs:label 'i eat pizza' }", CONTROL, ENTER)
    eventually(lambda: tab.texts("#results td") == ["i eat pizza"])
    tab.find('button[value="csv"]').click()
    assert "/eventuality/" in eventually(lambda: list(tmp_path.glob("results.csv")))[0].read_text()
    tab.find("#results td a").click()
    assert tab.shows("h1", "i eat pizza")


def test_the_editor_shows_a_syntax_error_and_keeps_the_query(tab):
    tab.open("/query?query=SELECT+nothing")
    assert tab.shows("[role=alert]", "syntax error")
    assert tab.find("textarea").get_attribute("value") == "SELECT nothing"
    # The browser notes the page's own status.
    assert ["400" in entry["message"] for entry in tab.browser.get_log("browser")] == [True]


def test_markup_in_the_corpus_is_shown_as_text(tab, site):
    tab.open(site.page_of("zebra run"))
    assert tab.shows("blockquote", "<script>")
    tab.open(site.page_of(f"i be hungry {MARKUP}"))
    assert tab.shows(".map a", MARKUP)
    tab.find("input").send_keys("zebra")
    assert tab.shows("#suggestions a", MARKUP)
    assert tab.texts("main img, main script, #suggestions img") == []


def test_every_page_fits_a_phone(tab, site):
    resize(tab.browser, 360)
    edge = site.api("neighbours", node="dog bark")["edges"][0]["iri"].rpartition("/")[2]
    paths = ["/", "/search?q=dog", "/ask?q=dog+bark", "/extract?text=I+ate+because+I+was+hungry.", "/ontology", "/api"]
    paths += [
        "/query?example=cause-graph",
        f"/id/relation/{edge}",
        *map(site.page_of, ("dog bark", "PersonX be hungry")),
    ]
    for path in paths:
        tab.open(path)
        if tab.texts("#neighbourhood"):
            tab.find(".map path")
        overflow = "return document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert tab.browser.execute_script(overflow) == 0, path
