from aser_rdf.building.pools import open_pool


def test_workers_that_grow_are_replaced_without_a_word(monkeypatch, recwarn):
    def grow(seconds):
        import os
        import time

        vars(os).setdefault("ballast", []).append(b"x" * 5_000_000)
        time.sleep(seconds)
        return os.getpid()

    monkeypatch.setenv("LOKY_MAX_MEMORY_LEAK_SIZE", "1e6")
    with open_pool(2, None) as pool:
        # A worker looks at its memory once a second.
        done = dict(pool.run(grow, enumerate([0.55] * 9)))
    assert sorted(done) == list(range(9))
    assert len(set(done.values())) > 2
    assert not recwarn
