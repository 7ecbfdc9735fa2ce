"""Helpers that several test modules share."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import aser_rdf

COMMAND = [sys.executable, "-m", "aser_rdf"]


def triples_of(store):
    with aser_rdf.open_graph(store) as graph:
        return {str(quad) for quad in graph.database}


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.01)
    return result


@contextmanager
def dask_cluster(tmp_path_factory):
    """A scheduler's address on loopback, and its two workers' processes. Each runs in a folder of its own."""
    from distributed import Client

    port = free_port()
    address = f"tcp://127.0.0.1:{port}"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--nthreads", "1", "--no-nanny", *local]
    cluster = [
        subprocess.Popen([sys.executable, "-m", "dask", *role], cwd=tmp_path_factory.mktemp("dask"))
        for role in (["scheduler", "--port", str(port), *local], worker, worker)
    ]
    try:
        with Client(address, timeout=120) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, cluster[1:]
    finally:
        for process in cluster:
            process.kill()
            process.wait()


def add_every_layer(store):
    aser_rdf.conceptualize(store=store)
    aser_rdf.group(store=store)
    aser_rdf.aggregate(store=store)
    aser_rdf.convert_conceptnet(store=store, ranker="light")
    aser_rdf.convert_atomic(store=store, ranker="light")
    aser_rdf.link("wordnet", store=store, top_k=1)
    aser_rdf.predict(store=store, min_head_size=1)
    aser_rdf.reason(store=store)
