import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright

from tests.web.hosts import Served
from tests.web.phones import NAME
from tools.benchmarks.callers import Caller


@pytest.fixture(scope="module")
def browser():
    """The system's own. It knows only one name, so it reaches nothing but this machine."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed, so the web page is not tested")
    with sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=program,
            args=[
                f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND",
                "--no-proxy-server",
            ],
        )


@pytest.fixture
def serve():
    with ExitStack() as afterwards:

        def serve(plan, **options):
            served = Served(plan, **options)
            afterwards.callback(served.close)
            return served

        yield serve


@pytest.fixture
def call():
    with ExitStack() as afterwards:

        def call(link, token=None, **options):
            caller = Caller(link, token, **options)
            afterwards.callback(caller.cut)
            return caller

        yield call
