"""A real server in a process of its own, and a real browser."""

import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import httpx
import psutil

from tests.support import COMMAND

_TEN = "{ 0 1 2 3 4 5 6 7 8 9 }"
CROSS_PRODUCT = " ".join(f"VALUES ?v{number} {_TEN}" for number in range(12))
#: Takes hours and no memory.
ENDLESS = f"SELECT (COUNT(*) AS ?rows) {{ {CROSS_PRODUCT} }}"
#: Takes all memory.
SORTED_CROSS_PRODUCT = "SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i } ORDER BY ?c ?f ?i"


class Server(httpx.Client):
    def __init__(self, process, url):
        super().__init__(base_url=url, timeout=120, trust_env=False)
        self.process, self.url = psutil.Process(process.pid), url

    def sparql(self, query, accept="*/*", **options):
        return self.post("/sparql", data={"query": query}, headers={"Accept": accept}, **options)

    def api(self, route, **parameters):
        return self.get(f"/api/{route}", params=parameters).raise_for_status().json()

    def page_of(self, label):
        return "/id/" + "/".join(self.api("node", node=label)["iri"].split("/")[-2:])

    def busy_workers(self):
        """The workers that use a processor during a moment."""
        before = self._cpu_times()
        time.sleep(0.3)
        return [worker for worker, used in self._cpu_times().items() if used > before.get(worker, 0)]

    def _cpu_times(self):
        times = {worker: worker.as_dict(["cpu_times"])["cpu_times"] for worker in self.process.children()}
        return {worker: used.user for worker, used in times.items() if used}


@contextmanager
def serving(store, *options, cache=None):
    command = [*COMMAND, "serve", "--store", store, "--port", "0", *map(str, options)]
    environment = os.environ | {"ASER_RDF_CACHE": str(cache)} if cache else None
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            greeting = process.stderr.readline()
            assert "Explore" in greeting, greeting + process.stderr.read()
            with Server(process, re.search(r"http://[\d.:]+", greeting)[0]) as server:
                server.sparql("ASK {}").raise_for_status()
                yield server
        finally:
            process.terminate()
        assert "Traceback" not in (log := process.stderr.read()), log


def eventually(condition, seconds=60):
    """Wait until a function gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if result := condition():
                return result
        except psutil.NoSuchProcess:
            pass
        assert time.monotonic() < deadline
        time.sleep(0.05)


def chromium():
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    flags = "headless disable-gpu disable-quic no-first-run disable-sync disable-dev-shm-usage no-proxy-server"
    for flag in (*flags.split(), "disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def resize(browser, width, height=900):
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
