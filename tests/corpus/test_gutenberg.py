import pytest

from aser_rdf.corpus import read_documents

STORY = "THE DOG\n\nThe dog barked.\n\nProduced by fear, the noise went on."
LICENCE = "\n\nUpdated editions will follow.\n\nThe Project Gutenberg License applies.\n\nHear about new eBooks.\n"


def book(title="The Dog", start="*** START OF THE PROJECT GUTENBERG EBOOK THE DOG ***", credits="", end=None):
    end = end or "*** END OF THE PROJECT GUTENBERG EBOOK THE DOG ***"
    header = f"\ufeffThe Project Gutenberg eBook of {title}\n\nYou may copy it.\n\nTitle: {title}\n\n"
    return f"{header}{start}\n\n{credits}\n\n{STORY}\n\n{end}{LICENCE}"


def read(saved, text):
    documents = list(read_documents(saved("a.txt", text.replace("\n", "\r\n"))))
    assert all(text.removeprefix("\ufeff").startswith(document.text, document.offset) for document in documents)
    return [(document.key, document.text.strip()) for document in documents]


@pytest.mark.parametrize(
    "variant",
    [
        {},
        {"start": "***START OF THIS PROJECT GUTENBERG EBOOK THE\nDOG\n***"},
        {"start": "***START**THE SMALL PRINT!**START***\nWe are not liable.\n*END*THE SMALL PRINT! *END*"},
        {"credits": "Produced by a volunteer and\nanother"},
        {"credits": "E-text prepared by a volunteer\n\n\nNote: Project Gutenberg also has\n  an HTML version."},
        {"end": "End of Project Gutenberg’s The Dog\n\n*** END OF THIS PROJECT GUTENBERG EBOOK THE DOG ***"},
        {"end": "End of the Project Gutenberg Etext of The Dog\n\nWe are not liable.\n*END THE SMALL PRINT! *END*"},
    ],
)
def test_only_the_book_is_read(saved, variant):
    assert read(saved, book(**variant)) == [("The Dog", STORY)]


def test_books_in_one_file_get_keys_of_their_own(saved):
    text = book() + book("The Cat") + book()
    assert read(saved, text) == [("The Dog", STORY), ("The Cat", STORY), ("The Dog (2)", STORY)]


def test_other_text_around_books_is_kept(saved):
    found = read(saved, f"I woke.\n{book()}I ate.\n{book('The Cat')}I slept.")
    assert [text for _, text in found] == ["I woke.", STORY, "I ate.", STORY, "I slept."]


def test_a_text_about_project_gutenberg_stays_whole(saved):
    text = "Project Gutenberg's books are free.\n\nI read one."
    assert read(saved, text) == [("", text)]
