"""The site as it is hosted: under a name, where only HTTPS allows the cache and the clipboard."""

import ssl
import subprocess

import pytest

from sitebuild.browsers import find_browser
from tabdown.cli.site_server import LOOPBACK
from tests.browser.harness import Server, Tab
from tests.command import CASES

HOST = "tabdown.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} {LOOPBACK}",
    "--no-proxy-server",
    "--ignore-certificate-errors",
]


@pytest.fixture
def secure_server(site_root, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", f"/CN={HOST}"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    server = Server(site_root, tls)
    yield server
    server.close()


def test_over_https_it_converts_copies_and_works_offline(playwright, secure_server):
    url = secure_server.url.replace(LOOPBACK, HOST)
    with playwright.chromium.launch(
        executable_path=find_browser("chromium"), args=FLAGS
    ) as browser:
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
        tab = Tab(context.new_page()).open(url)
        tab.wait_until_cached()
        secure_server.refused.add("")
        context.set_offline(True)
        markdown = tab.open(url).convert(CASES / "footnotes.pdf")
        assert "four summers" in markdown
        assert tab.copied() == markdown
