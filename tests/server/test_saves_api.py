import asyncio
import math
import random
import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import delete, select, text

import pyadvent
from pyadvent.job import frames, saves
from pyadvent.programs.manifest import Manifest
from pyadvent_server import tables
from pyadvent_server.limits import RateLimit, drop_full_buckets
from pyadvent_server.store import ROW_BYTES, SaveStore, StorageFull
from tests.server.load import numbered


def post(client, content, **options):
    return client.post("/api/saves", content=content, **options)


def with_extra(save, value):
    return saves.write(saves.read(save)._replace(extra={"padding": value}))


def test_a_save_is_stored_read_and_opened(new_client, save):
    client = new_client()
    link = post(client, save).json()
    assert re.fullmatch("[a-z2-7]{26}", link["id"])
    assert link == {"id": link["id"], "url": f"http://testserver/s/{link['id']}"}
    assert post(client, save).json() == link
    assert post(client, numbered(save, 1)).json()["id"] != link["id"]

    stored = client.get(f"/api/saves/{link['id']}")
    assert (stored.content, stored.headers["Content-Type"]) == (save, "application/octet-stream")

    opened = client.get(link["url"], params={"inspector": "a b&c"}, follow_redirects=False)
    assert opened.status_code == 303
    assert opened.headers["Location"] == f"../?inspector=a+b%26c&save={link['id']}"


def test_a_link_opens_as_it_is_pasted(new_client, save):
    client = new_client()
    save_id = post(client, save).json()["id"]
    for pasted in (save_id.upper(), f"{save_id}).", f"{save_id}/", f"{save_id}%20"):
        assert client.get(f"/s/{pasted}").url == f"http://testserver/?save={save_id}"


def test_a_long_link_whose_hash_sign_was_escaped_opens(new_client, save):
    link = frames.to_link(save)
    for query in ("", "?inspector=open"):
        opened = new_client().get(f"/%23{link}{query}", follow_redirects=False)
        assert (opened.status_code, opened.headers["Location"]) == (303, f"./{query}#{link}")


def test_links_use_the_public_address(new_client, save):
    link = post(new_client(public_url="https://example.org/cave/"), save).json()
    assert link["url"] == f"https://example.org/cave/s/{link['id']}"


def test_saves_cannot_be_listed_or_found_by_part_of_an_id(new_client, save):
    client = new_client()
    save_id = post(client, save).json()["id"]
    for path in ["", "/", f"/{save_id[:-1]}", "/%25", "/%00", "/" + "a" * 26, "/" + "a" * 5000]:
        assert client.get(f"/api/saves{path}").status_code == 404
    for path in (f"/s/{save_id[:-1]}<b>", "/s/", "/s"):
        page = client.get(path)
        assert (page.status_code, "cut off" in page.text, "<b>" in page.text) == (404, True, False)


def test_what_is_not_a_whole_save_is_refused_with_the_cause(new_client, save):
    client = new_client()
    flipped = save[:20] + bytes([save[20] ^ 1]) + save[21:]
    cases = [
        (b"", "not a pyadvent save"),
        (frames.to_link(save).encode(), "not a pyadvent save"),
        (save[:-5], "cut off"),
        (flipped, "damaged"),
        (save + b"more bytes", "damaged"),
        (frames.MAGIC + frames.frame("[]"), "damaged"),
    ]
    for content, cause in cases:
        response = post(client, content)
        assert (response.status_code, cause in response.json()["detail"]) == (400, True), content


def test_a_save_is_never_compiled_or_run(new_client, save):
    program = saves.OwnProgram("x", [("x.for", "not FORTRAN")], {}, {}, Manifest())
    content = saves.write(saves.read(save)._replace(program=program))
    with pytest.raises(pyadvent.Error):
        pyadvent.restore(content)
    assert post(new_client(), content).status_code == 200


def test_another_site_cannot_fill_the_storage_through_its_visitors(new_client, save):
    assert post(new_client(), save, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_the_limits_on_size(new_client, save):
    client = new_client(max_save_bytes=len(save))
    assert post(client, save).status_code == 200
    assert post(client, save + b"!").status_code == 413
    assert post(client, iter([save, b"!"])).status_code == 413  # With no Content-Length.

    client = new_client(max_inflated_bytes=10_000)
    assert post(client, with_extra(save, "x" * 9_000)).status_code == 200
    assert post(client, with_extra(save, "x" * 10_000)).status_code == 413


def test_the_rate_is_per_sender_and_shared_by_workers(new_client, save):
    def status(sender):
        return post(new_client(sender, saves_per_minute=1), save).status_code

    assert [status("2001:db8::1"), status("2001:db8::2"), status("2001:db8:1::1")] == [
        200,
        429,
        200,
    ]
    assert [status("192.0.2.1"), status("::ffff:192.0.2.1"), status("192.0.2.2")] == [200, 429, 200]


def test_an_address_is_stored_as_a_hash_that_needs_the_key(new_client, database, save, empty_home):
    def hashes_after(**settings):
        post(new_client(**settings), save)
        with database.backend.transaction() as connection:
            return set(connection.scalars(delete(tables.allowances).returning(text("key"))))

    first = hashes_after()
    secret = (empty_home / "server.key").read_text().strip()
    assert first == hashes_after() == hashes_after(sms_key=secret)
    assert first.isdisjoint(hashes_after(sms_key="another key " * 3))


def test_saves_are_checked_one_at_a_time_to_bound_the_memory(new_client, save, monkeypatch):
    client, threads = new_client(), set()

    def check(*_):
        threads.add(threading.get_ident())
        time.sleep(0.05)

    monkeypatch.setattr("pyadvent_server.saves._check", check)
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: post(client, save).status_code, range(4))) == {200}
    assert len(threads) == 1


def test_one_sender_cannot_soon_fill_the_storage(new_client, save):
    large = with_extra(save, random.Random(1).randbytes(70_000).hex())
    client = new_client(save_bytes_per_day=len(large) * 3 // 2)
    assert post(client, large).is_success
    refusal = post(client, large)
    assert refusal.status_code == 429
    assert 7 < int(refusal.headers["Retry-After"]) / 3600 < 9
    assert post(client, save).is_success


def test_a_bucket_refills_and_is_then_forgotten(database):
    now = 1000.0
    rate = RateLimit(database, burst=7, seconds=70, clock=lambda: now)
    with database.backend.transaction() as connection:
        assert [rate.take(connection, "key") for _ in range(7)] == [0] * 7
        now += 9
        assert math.ceil(rate.take(connection, "key")) == 1
        now += 1
        assert [math.ceil(rate.take(connection, "key")) for _ in range(2)] == [0, 10]
        now += 1000
        assert sum(rate.take(connection, "key") == 0 for _ in range(10)) == 7
        drop_full_buckets(connection)
        assert connection.execute(select(tables.allowances)).all() == []


def test_full_storage_refuses_new_saves_until_room_is_made(new_client, database, save):
    client = new_client(max_storage_bytes=len(save) + ROW_BYTES)
    link = post(client, save).json()
    assert post(client, numbered(save, 1)).status_code == 507
    assert post(client, save).json() == link
    with database.backend.transaction() as connection:
        assert connection.scalars(select(tables.saves.c.id)).all() == [link["id"]]
        connection.execute(delete(tables.saves))
    assert post(new_client(max_storage_bytes=len(save) + ROW_BYTES), save).is_success


def test_saves_arriving_together_cannot_overfill_the_storage(database):
    store = SaveStore(database, capacity=5 * (1 + ROW_BYTES))

    async def put_all():
        puts = (store.put(bytes([number])) for number in range(20))
        return await asyncio.gather(*puts, return_exceptions=True)

    assert sum(isinstance(result, StorageFull) for result in asyncio.run(put_all())) == 15


def test_health_is_that_of_the_database(new_client, database, save):
    client = new_client()
    assert client.get("/healthz").json() == {"status": "ok"}
    with database.backend.transaction() as connection:
        connection.execute(text("DROP TABLE storage"))
    assert client.get("/healthz").status_code == 503
    assert post(client, save).status_code == 503
    assert client.get("/").status_code == 200
