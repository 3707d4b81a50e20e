"""Run docs/nginx.conf on loopback, with two processes behind it and an upload from each visitor."""

import asyncio
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from tests.benchmarks.classroom import LESSON, hold_class
from tests.benchmarks.uploads import upload
from tests.browser.driving import ROOT, Server, free_port, serving, wait_for_port

VISITORS = 8
MAIN = """daemon off; master_process off; pid nginx.pid; events {}
http { log_format route '$cookie_lab_route $upstream_addr'; access_log routes.log route; %s }"""


def proxy(browser):
    with serving() as first, serving() as second, tempfile.TemporaryDirectory() as folder:
        port, site = free_port(), (ROOT / "docs" / "nginx.conf").read_text()
        site = site.replace("listen 80;", f"listen 127.0.0.1:{port};")
        for usual, server in (("8501", first), ("8502", second)):
            site = site.replace(f"127.0.0.1:{usual};", server.url.removeprefix("http://") + ";")
        Path(folder, "nginx.conf").write_text(MAIN % site)
        nginx = subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
        try:
            wait_for_port(port, nginx)
            for _ in range(VISITORS):
                with browser.new_page() as tab:
                    upload(tab, f"http://127.0.0.1:{port}", 20_000)
            with ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop
                behind = Server(f"http://127.0.0.1:{port}", first.pid)
                _, moves, _ = thread.submit(
                    asyncio.run, hold_class(behind, [LESSON], (1, 3))
                ).result()
        finally:
            nginx.terminate()
            nginx.wait()
        routes = defaultdict(set)
        for line in Path(folder, "routes.log").read_text().splitlines():
            visitor, process = line.split(" ", 1)
            routes[visitor].add(process)
        del routes["-"]  # first requests, which get the cookie
    assert all(len(processes) == 1 for processes in routes.values()), "a visitor changed process"
    used = len(set.union(*routes.values()))
    print(
        f"Behind nginx: {len(routes)} visitors uploaded, each staying on one of {used} processes."
    )
    middle, tail = 1000 * np.percentile([move[0] for move in moves], [50, 95])
    print(f"The class in `{LESSON}`: median {middle:,.0f} ms, 95th percentile {tail:,.0f} ms.")
