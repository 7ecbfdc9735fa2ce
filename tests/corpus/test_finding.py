import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import fsspec
import pytest

from aser_rdf.corpus import find_inputs, read_documents
from aser_rdf.errors import InputError

FILES = ["b.txt", "a/c.md.gz", "photo.png", ".hidden.txt", ".git/d.txt", "store/aser-store.json", "store/x/e.txt"]


def names(*arguments):
    return [found.name for found in find_inputs(arguments)]


def texts(*arguments):
    return [document.text for found in find_inputs(arguments) for document in read_documents(found)]


@pytest.fixture
def folder(saved, tmp_path):
    for name in FILES:
        saved(name, name)
    return tmp_path


def test_a_folder_gives_its_visible_files_of_known_kinds_in_order(folder, caplog):
    (folder / "a" / "loop").symlink_to(folder)
    assert names(folder) == ["c.md.gz", "b.txt"]
    assert "photo.png" in caplog.text


def test_an_input_has_a_name_a_location_and_its_spelling(folder, monkeypatch):
    monkeypatch.chdir(folder)
    file, standard = find_inputs(["a/../b.txt", "-", "b.txt"])
    assert (file.name, file.location, str(file)) == ("b.txt", str(folder.resolve() / "b.txt"), "a/../b.txt")
    assert (standard.name, standard.location) == ("stdin", None)


def test_a_glob_is_expanded_unless_a_file_has_that_name(folder, saved):
    assert names(f"{folder}/**/*.gz") == ["c.md.gz"]
    assert names(saved("[b].txt", "")) == ["[b].txt"]


@pytest.mark.parametrize("argument", ["missing.txt", "missing*.txt", "memory://missing.txt"])
def test_a_missing_file_fails_only_when_read(argument):
    (found,) = find_inputs([argument])
    with pytest.raises(InputError, match=r"missing.*no such file"):
        next(read_documents(found))


def test_a_folder_with_nothing_readable_is_an_error(folder):
    with pytest.raises(InputError, match="store: holds no readable file"):
        find_inputs([folder / "store"])


def test_urls_name_files_folders_and_globs(folder):
    for name in FILES:
        fsspec.filesystem("memory").pipe(f"/corpus/{name}", (folder / name).read_bytes())
    for root in ("memory://corpus", folder.as_uri(), f"simplecache::{folder.as_uri()}"):
        assert texts(root) == texts(f"{root}/") == ["a/c.md.gz", "b.txt"]
        assert texts(f"{root}/*.txt") == texts(f"{root}/b.txt") == ["b.txt"]


def test_files_in_an_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("in/a.txt", "Hello.")
    for inside in ("**/*.txt", "in", ""):
        assert texts(f"zip://{inside}::{tmp_path}/a.zip") == ["Hello."]


def test_an_unknown_protocol_is_named():
    with pytest.raises(InputError, match=r"nowhere://a\.txt: cannot be fetched"):
        texts("nowhere://a.txt")


def test_a_web_server_without_range_requests(saved, tmp_path):
    saved("a.csv.gz", "text\n" + "".join(f"Story {number}.\n" for number in range(9000)))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}"
        try:
            assert texts(f"{root}/a.csv.gz?version=2") == [f"Story {number}." for number in range(9000)]
            with pytest.raises(InputError, match=r"missing\.txt: cannot be fetched.*404"):
                texts(f"{root}/missing.txt")
        finally:
            server.shutdown()
