import os
import re
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from pyadvent import Error
from pyadvent.cli import main
from pyadvent_server.app import create_app
from pyadvent_server.export import GENERATOR_TAG
from pyadvent_server.settings import Settings, read_settings, variable
from pyadvent_server.site import SiteFiles, built_site

BLOG = "https://blog.example.org"


@pytest.fixture
def client(tmp_path):
    with TestClient(create_app(Settings(database_url=f"sqlite:///{tmp_path}/db"))) as client:
        yield client


def test_the_page_is_checked_at_each_visit_and_its_assets_never(client):
    page = client.get("/")
    assert page.headers["Cache-Control"] == "no-cache"
    assert client.get("/", headers={"If-None-Match": page.headers["ETag"]}).status_code == 304
    script = client.get(re.search(r'src="(assets/main-\w+\.js)"', page.text)[1])
    assert script.headers["Cache-Control"] == "public, max-age=31536000, immutable"
    assert script.headers["Content-Type"] == "text/javascript; charset=utf-8"


@pytest.mark.parametrize(
    ("accepted", "encoding", "size"),
    [
        ("gzip, deflate, br, zstd", "br", "1"),
        ("GZIP", "gzip", "2"),
        ("br;q=0, gzip; q=0.5", "gzip", "2"),
        ("br;q=0.000", None, "3"),
        ("identity", None, "3"),
    ],
)
def test_the_smallest_accepted_copy_is_sent(tmp_path, accepted, encoding, size):
    for name, content in {"a.wasm.br": "1", "a.wasm.gz": "22", "a.wasm": "333"}.items():
        (tmp_path / name).write_text(content)
    reply = TestClient(SiteFiles(tmp_path)).head("/a.wasm", headers={"Accept-Encoding": accepted})
    assert (reply.headers.get("Content-Encoding"), reply.headers["Content-Length"]) == (
        encoding,
        size,
    )
    assert reply.headers["Content-Type"] == "application/wasm"
    assert reply.headers["Vary"] == "Accept-Encoding"


@pytest.mark.parametrize("path", ["/", "/healthz", "/s/none", "/nothing"])
def test_every_response_has_the_security_policy(client, path):
    headers = client.get(path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'none'"
    assert policy["script-src"] == "'self' 'wasm-unsafe-eval'"
    assert policy["connect-src"] == "'self' https://raw.githubusercontent.com"
    assert policy["style-src"] == policy["frame-ancestors"] == "'self'"
    assert headers["X-Content-Type-Options"] == "nosniff"
    assert headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize(
    ("setting", "page", "embed"),
    [(None, "'self'", None), ("'self'", "'self'", "'self'"), (BLOG, BLOG, BLOG)],
)
def test_any_site_may_frame_an_embed_unless_the_operator_says_which(tmp_path, setting, page, embed):
    settings = Settings(database_url=f"sqlite:///{tmp_path}/db", frame_ancestors=setting)
    with TestClient(create_app(settings)) as client:
        unchanged = {"If-None-Match": client.get("/").headers["ETag"]}

        def ancestors(path, headers=None):
            policy = client.get(path, headers=headers).headers["Content-Security-Policy"]
            assert policy.startswith("default-src 'none'")
            return policy.partition("; frame-ancestors ")[2] or None

        for path in ["/?embed", "/index.html?at=2&embed=", "/?%65mbed=1", "/s/none?embed"]:
            assert ancestors(path) == embed, path
        # As the page reads them, none of these is an embed.
        for path in [
            "/",
            "/?embedded",
            "/?EMBED",
            "/?a=embed",
            "/?a;embed",
            "/??embed",
            "/?+embed",
        ]:
            assert ancestors(path) == page, path
        assert (ancestors("/?embed", unchanged), ancestors("/", unchanged)) == (embed, page)


@pytest.mark.parametrize(
    "path", ["/%2e%2e/index.html", "/assets/", "/%00", "/" + "x" * 999, "/docs"]
)
def test_nothing_but_the_site_is_served(client, path):
    assert client.get(path).status_code == 404


def test_the_api_is_described(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/saves", "/api/saves/{save_id}", "/s/{save_id}", "/healthz"} <= set(paths)
    assert {"200", "400", "413", "429", "507"} <= set(paths["/api/saves"]["post"]["responses"])


def test_the_site_carries_the_licences_of_what_is_in_it():
    notices = (built_site() / "notices.txt").read_text("utf-8")
    names = [
        "pyadvent",
        "Pyodide",
        "Python",
        "micropip",
        "pyparsing",
        "advent.dat",
        "preact",
        "idb",
    ]
    for name in names:
        assert re.search(f"^== {name} ", notices, re.MULTILINE), name
    licences = ["Mozilla Public License", "Apache License", "SIL OPEN FONT LICENSE"]
    for text in [*licences, "stackframe", "MiniLZ4", "public domain work"]:
        assert text in notices


@pytest.mark.parametrize(
    ("file", "archives"),
    [
        ("pyadvent/job/job.pyc", ["pyadvent"]),
        ("pyadvent/programs/catalogue/cave/advent.dat", ["pyadvent"]),
        ("pyadvent/programs/catalogue/thaw/manifest.toml", ["pyadvent"]),
        ("pyadvent/english/grammar.pyc", ["library-english"]),
        ("pyadvent/compiler/compilation.pyc", ["library-programs"]),
        ("pyadvent/programs/catalogue/thaw/thaw.world", ["library-programs"]),
        ("pyadvent/inspector/inspector.pyc", ["library-later"]),
        ("pyadvent/machine/wasm/browser_host.pyc", ["library-later"]),  # by a computed name
        ("pyadvent/machine/wasm/wasmtime_host.pyc", []),
        ("pyadvent/cli/__init__.pyc", []),
        ("pyadvent/bots/__init__.pyc", []),
        ("os.pyc", []),  # The interpreter has it.
    ],
)
def test_each_file_of_python_comes_when_it_is_first_needed(file, archives):
    def has_it(path):
        with zipfile.ZipFile(path) as archive:
            return file in archive.namelist() and archive.read(file)

    paths = [*built_site().glob("assets/*/*.zip"), *built_site().glob("assets/*/*.whl")]
    assert [re.sub(r"-\d.*", "", path.stem) for path in filter(has_it, paths)] == archives


def test_an_iphone_is_spared_the_webassembly_that_crashes_it():
    """Pyodide 314.0.8 dropped this guard, and iOS 18 needs it (Pyodide's issues 5428 and 5670)."""
    [script] = built_site().rglob("pyodide.asm.js")
    assert "/iPad|iPhone|iPod/" in script.read_text("utf-8")


def test_the_variables_of_other_commands_and_of_containers_are_not_misspellings():
    names = ["HOME", "MIRROR", "BUILD_CACHE", "CHISEL_MAPS", "CHROMIUM", "TEST_POSTGRES_URL"]
    kubernetes = ["SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT", "PORT_80_TCP_ADDR"]
    docker = ["NAME", "ENV_DATABASE_URL", *(f"ENV_{variable(n)}" for n in Settings.model_fields)]
    for service in ["", "DATABASE_", "PUBLIC_", "SMS_"]:
        names += [service + name for name in kubernetes + docker]
    assert read_settings({f"PYADVENT_{name}": "1" for name in names}) == Settings()


def test_settings_are_read_as_people_write_them():
    settings = read_settings({"PYADVENT_MAX_STORAGE_BYTES": " 2 GB", "PYADVENT_PUBLIC_URL": ""})
    assert (settings.max_storage_bytes, settings.public_url) == (2 * 10**9, None)
    framing = read_settings({"PYADVENT_FRAME_ANCESTORS": f"self, {BLOG}"})
    assert framing.frame_ancestors == f"'self' {BLOG}"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PYADVENT_SAVES_PER_MINUTE", "0"),
        ("PYADVENT_MAX_SAVE_BYTES", "plenty"),
        ("PYADVENT_MAX_SAVE_BYTES", "1,000"),
        ("PYADVENT_PUBLIC_URL", "example.org"),
        ("PYADVENT_PUBLIC_URL", "https://example.org/?program=cave"),
        ("PYADVENT_TRUSTED_PROXIES", "127.0.0.1, nginx"),
        ("PYADVENT_MAX_STORAGE_BYTES", "9 EiB"),
        ("PYADVENT_SMS_KEY", "secret"),
        ("PYADVENT_DATABSE_URL", "sqlite:///cave.db"),
        ("PYADVENT_TWILIO_TOKEN", "secret"),
        ("PYADVENT_DB_URL", "sqlite:///cave.db"),
        ("PYADVENT_SMS_KEY_FILE", "/run/secrets/key"),
        ("PYADVENT_HOEM", "/srv/cave"),
        ("pyadvent_public_url", "https://example.org"),
        ("PYADVENT_SMS_CLOCK", "1977"),
        ("PYADVENT_FRAME_ANCESTORS", "*; script-src *"),
        ("PYADVENT_DATABASE_URL", "mysql://user:secret@127.0.0.1/cave"),
        ("PYADVENT_DATABASE_URL", "cave.db"),
        ("PYADVENT_DATABASE_URL", "sqlite://data/cave.db"),
        ("PYADVENT_DATABASE_URL", "sqlite:///file:cave.db?uri=true"),
        ("PYADVENT_DATABASE_URL", "sqlite+pysqlcipher://:secret@/cave.db"),
        ("PYADVENT_DATABASE_URL", "postgresql://user:se@cret@127.0.0.1/cave"),
    ],
)
def test_a_wrong_setting_is_named(name, value):
    with pytest.raises(Error, match=name):
        create_app(read_settings({name: value}))


def test_a_name_like_a_setting_that_is_set_too_is_no_misspelling():
    own = {"PYADVENT_DATABASE_PASSWORD": "secret"}
    url = {"PYADVENT_DATABASE_URL": "sqlite:///cave.db"}
    assert read_settings(own | url) == read_settings(url)


def test_a_database_that_cannot_be_opened_is_named_without_its_password(tmp_path):
    (tmp_path / "text").write_text("This is no database, though it is long enough to be one.")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        unreachable = f"postgres://user:secret@127.0.0.1:{closed.getsockname()[1]}/cave"
        for url in (unreachable, f"sqlite:///{tmp_path}/text", f"sqlite:///{tmp_path}/text/db"):
            with pytest.raises(Error, match="Cannot open the database") as caught:
                create_app(Settings(database_url=url))
            assert "secret" not in str(caught.value)


def test_a_data_folder_in_an_unknown_home_gets_a_message(monkeypatch, capsys):
    pytest.importorskip("pwd")  # Windows guesses at another user's home.
    monkeypatch.setenv("PYADVENT_HOME", "~nosuchuser/cave")
    assert main(["serve", "--no-open", "--port", "0"]) == 1
    assert "PYADVENT_HOME is ~nosuchuser/cave, but" in capsys.readouterr().err


def test_every_setting_is_documented():
    docs = Path(__file__).parents[2] / "docs"
    manual = "".join((docs / page).read_text("utf-8") for page in ("hosting.md", "sms.md"))
    assert [name for name in Settings.model_fields if f"`{variable(name)}`" not in manual] == []


def test_a_port_in_use_gets_a_message(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--no-open", "--port", str(taken.getsockname()[1])]) == 1
    assert "Choose another with --host or --port" in capsys.readouterr().err


def test_export_updates_its_own_site_and_no_other(tmp_path, capsys):
    assert main(["export", str(tmp_path / "new")]) == 0
    assert main(["export", str(tmp_path / "new")]) == 0
    assert "pyadvent-saves" not in (tmp_path / "new" / "index.html").read_text("utf-8")

    (tmp_path / "index.html").write_text("My course")
    assert main(["export", str(tmp_path)]) == 1
    assert "index.html would be overwritten" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "My course"
    assert main(["export", str(tmp_path / "index.html")]) == 1


def test_export_has_the_compressed_copies_of_the_assets(tmp_path):
    def names(site):
        return {file.relative_to(site) for file in site.glob("assets/**/*")}

    assert main(["export", str(tmp_path)]) == 0
    assert names(tmp_path) == names(built_site())
    assert not any(tmp_path.rglob("*.mjs")), "nginx has no media type for it"
    assert not any(tmp_path.glob("index.html.*")), "its copies would offer short links"


def test_an_export_that_fails_leaves_the_earlier_site_whole(tmp_path):
    resource = pytest.importorskip("resource")
    assert main(["export", str(tmp_path)]) == 0
    earlier = {"index.html": GENERATOR_TAG, "notices.txt": b"Earlier notices"}
    for name, content in earlier.items():
        (tmp_path / name).write_bytes(content)
    before = {file: file.stat().st_size for file in tmp_path.rglob("*")}

    done = subprocess.run(
        [sys.executable, "-m", "pyadvent", "export", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONDONTWRITEBYTECODE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stderr == f"Cannot write {tmp_path / 'notices.txt'}: File too large.\n"
    assert {file: file.stat().st_size for file in tmp_path.rglob("*")} == before


def test_the_whole_site_is_sent_in_seven_megabytes():
    site = built_site()
    if not (site / "index.html.br").exists():
        pytest.skip("the site was built with --quick")
    sent = [file for file in site.rglob("*") if file.suffix in (".br", ".png", ".woff2")]
    assert sum(file.stat().st_size for file in sent) < 6_900_000  # Headers take the rest.
