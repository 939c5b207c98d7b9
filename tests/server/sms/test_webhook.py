import re
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import parse_qsl, urldefrag

import pytest
from sqlalchemy import delete, text, update

import pyadvent
from pyadvent.machine.machine import Machine
from pyadvent_server.database import Database
from pyadvent_server.keys import Key
from pyadvent_server.sms.conversation import NO_MORE_TEXTS, Conversation, Outcome
from pyadvent_server.sms.handler import FORGOTTEN, MESSAGE_SECONDS
from pyadvent_server.sms.key import open_key
from pyadvent_server.sms.quota import MAX_FORGETS, SPENT
from pyadvent_server.sms.records import drop_expired
from pyadvent_server.sms.texts import segments
from pyadvent_server.sms.words import OPT_OUT
from pyadvent_server.tables import allowances, sms_checkpoints, sms_replies
from tests.server.sms.texting import ADDRESS, NUMBER, Texter, contents, journals, signature, writing

OTHER = "+12025550143"


def link_id(phone):
    return phone.send("link").rpartition("/s/")[2]


def test_without_a_token_there_is_no_route_and_no_key(new_client, empty_home):
    client = new_client()
    phone = Texter(client, token="")
    assert phone.post(phone.form("hello")).status_code in (404, 405)
    assert "/incoming-sms" not in client.get("/openapi.json").json()["paths"]
    assert not (empty_home / "sms.key").exists()


def test_what_is_not_signed_gets_403_and_changes_nothing(phone, database_url):
    before = contents(database_url)
    form = phone.form("FORGET")
    signed = {"X-Twilio-Signature": signature(ADDRESS, form)}

    def post(**request):
        return phone.client.post("/incoming-sms", **request)

    refused = [
        post(),
        post(data=form),
        post(json=form, headers=signed),
        post(data=form | {"Body": "in"}, headers=signed),
        post(data=form | {"Added": ""}, headers=signed),
        post(data=form, headers=signed | {"Host": "elsewhere.example"}),
        post(data=form, headers={"X-Twilio-Signature": b"\xff" * 28}),
        post(content=b"From=\xff", headers=signed),
        phone.post(form | {"Body": "x" * 70_000}),
        phone.post(form, signed_for="https://elsewhere.example/incoming-sms"),
        Texter(phone.client, token="another").post(form),
    ]
    assert [response.status_code for response in refused] == [403] * len(refused)
    assert not any(NUMBER[1:] in response.text for response in refused)
    assert phone.post({"Body": "in"}).status_code == 400
    assert contents(database_url) == before


def test_behind_a_proxy_the_public_address_is_what_is_signed(new_phone):
    phone = new_phone(public_url="https://cave.example.org/cave/")
    public = "https://cave.example.org/cave/incoming-sms"
    assert phone.post(phone.form("hello")).status_code == 403
    assert phone.post(phone.form("hello"), public).status_code == 200
    assert phone.post(phone.form("n"), public.replace(".org", ".org:443")).status_code == 200
    response = phone.post(phone.form("link"), f"{public}?a=b%20c", "/incoming-sms?a=b%20c")
    assert "https://cave.example.org/cave/s/" in response.text


def test_a_repeated_message_plays_once(phone, database_url):
    first = phone.send("in", MessageSid="SM1")
    phone.send("out")
    assert phone.send("in", MessageSid="SM1") == first
    assert phone.send("undo", MessageSid="SM2") == phone.send("undo", MessageSid="SM2")
    assert journals(database_url) == [["n", "in"]]


def test_a_turn_overtaken_by_another_worker_is_played_again(
    phone, new_phone, database_url, monkeypatch
):
    by_another_worker, answer = new_phone(), Conversation.answer

    def overtaken(self, game, body):
        monkeypatch.setattr(Conversation, "answer", answer)
        by_another_worker.send("in")
        return answer(self, game, body)

    monkeypatch.setattr(Conversation, "answer", overtaken)
    assert phone.send("get lamp") == "OK"
    assert journals(database_url) == [["n", "in", "get lamp"]]


def test_an_opt_out_plays_no_turn_and_gets_no_reply(phone, database_url):
    before = contents(database_url)
    for word in [*OPT_OUT, "stop", " Quit\n"]:
        assert phone.messages(word) == []
    assert phone.messages("arret", OptOutType="STOP") == []
    assert Texter(phone.client, OTHER).messages("STOP") == []
    assert contents(database_url) == before
    assert phone.send("START").startswith("YOU ARE STANDING")
    assert journals(database_url) == [["n"]]


@pytest.mark.parametrize(
    ("mark", "body", "reply"),
    [("START", "yes", "with Y or N"), ("START", "undo", "STANDING"), ("HELP", "aide", "MENU")],
)
def test_a_message_that_twilio_marks_plays_no_turn(phone, database_url, mark, body, reply):
    assert reply in phone.send(body, OptOutType=mark)
    assert journals(database_url) == [["n"]]


def test_a_word_that_twilio_does_not_act_on_gets_a_reply(phone, database_url):
    whatsapp = Texter(phone.client, f"whatsapp:{NUMBER}")
    assert phone.send("Stop.") == whatsapp.send("STOP") == NO_MORE_TEXTS
    assert journals(database_url) == [["n"]]
    whatsapp.send("hello")
    whatsapp.send("n")
    assert "QUIT NOW?" in whatsapp.send("quit")
    assert "QUIT NOW?" in phone.send("Quit!")


def test_a_shared_key_signs_with_sha_256_or_sha_1(new_phone):
    phone = new_phone(twilio_auth_token="old, new,")
    only_shared = new_phone(twilio_auth_token="new")

    def status(secret, used, named, phone=phone):
        form = phone.form("menu")
        headers = {
            "X-Twilio-Signature": signature(ADDRESS, form, secret, used),
            "X-Twilio-Webhooks-Signature-Settings": f"key=webhooks_sharedkey_1,algorithm={named}",
        }
        return phone.client.post("/incoming-sms", data=form, headers=headers).status_code

    assert status("old", "sha256", "HMAC_SHA256") == status("new", "sha1", "HMAC_SHA1") == 200
    assert status("new", "sha256", "HMAC_SHA256", only_shared) == 200
    assert status("other", "sha256", "HMAC_SHA256") == status("", "sha256", "HMAC_SHA256") == 403
    assert status("new", "sha1", "HMAC_SHA256") == status("new", "md5", "HMAC_MD5") == 403
    phone.token = "old"
    assert "UNDO" in phone.send("menu")  # As an auth token signs, with no algorithm named.


@pytest.fixture
def played(monkeypatch):
    """The bodies of the messages that reach the game."""
    bodies, answer = [], Conversation.answer

    def noting(self, game, body):
        bodies.append(body)
        return answer(self, game, body)

    monkeypatch.setattr(Conversation, "answer", noting)
    return bodies


@pytest.mark.parametrize(
    "quota", [{"sms_burst": 1, "sms_per_hour": 1}, {"sms_segments_per_day": 1}]
)
def test_a_text_over_the_quota_is_never_played(new_phone, played, quota):
    phone = new_phone(**quota)
    phone.send("hello")
    assert "not played" in phone.send("undo")
    assert phone.send("in") == ""
    assert played == ["hello"]


def test_slow_undos_hold_up_no_other_number(phone, database_url, monkeypatch):
    slow = [Texter(phone.client, f"+130355501{n:02}") for n in range(5)]
    started, finish, answer = threading.Semaphore(0), threading.Event(), Conversation.answer

    def stall_on_undo(self, game, body):
        if body == "undo":
            started.release()
            assert finish.wait(30)
        return answer(self, game, body)

    monkeypatch.setattr(Conversation, "answer", stall_on_undo)
    with ThreadPoolExecutor(len(slow)) as pool:
        try:
            undos = [pool.submit(other.send, "undo") for other in slow]
            assert all(started.acquire(timeout=10) for _ in slow)
            assert "WELL HOUSE" in phone.send("in")
            assert not any(undo.done() for undo in undos)
        finally:
            finish.set()
    assert all(undo.result() for undo in undos)


def test_the_manuals_retry_fires_and_plays_no_turn_twice(new_phone, played, monkeypatch):
    manual = (Path(__file__).parents[3] / "docs" / "sms.md").read_text("utf-8")
    address, fragment = urldefrag(re.search(r"https://\S+/incoming-sms#\S+", manual)[0])
    override = dict(parse_qsl(fragment))
    # Twilio stops after 15 s in all, and by default would wait that long for the first answer.
    assert int(override["rt"]) * (int(override["rc"]) + 1) <= 15_000
    assert int(override["rt"]) > MESSAGE_SECONDS * 1000
    assert {"rt", "5xx"} <= set(override["rp"].split(","))

    phone = new_phone(public_url=address.removesuffix("/incoming-sms"))
    form, answer = phone.form("hello"), Conversation.answer
    with ThreadPoolExecutor(1) as twilio:
        retries = []

        def too_slow(self, game, body):
            retries.append(twilio.submit(phone.post, form, address))  # The fragment is not signed.
            time.sleep(0.5)
            return answer(self, game, body)

        monkeypatch.setattr(Conversation, "answer", too_slow)
        first = phone.post(form, address)
    assert "WELCOME" in first.text
    assert [retry.result().text for retry in retries] == [first.text]
    assert played == ["hello"]


def test_a_long_reply_is_split_and_any_text_stays_text(new_phone, monkeypatch):
    phone = new_phone(sms_program="Garden")
    assert "Front porch" in phone.send("hello")
    assert "U+1F600" in phone.send("\N{GRINNING FACE}")
    assert "U+0000" in phone.send("a\0b")
    reply = Outcome("</Message>&amp; " * 150)
    monkeypatch.setattr(Conversation, "answer", lambda *_: reply)
    assert phone.messages("look") == [("</Message>&amp; " * n).strip() for n in (100, 50)]


def test_the_rate_is_limited_for_each_number(new_phone, database_url):
    phone = new_phone(sms_per_hour=1)
    replies = [phone.send("no") for _ in range(23)]
    assert replies[20].startswith("Too fast")
    assert replies[21:] == ["", ""]
    assert journals(database_url) == [["no"] * 19]
    assert "WELCOME" in Texter(phone.client, OTHER).send("hello")
    with writing(database_url) as connection:
        connection.execute(update(allowances).values(full_at=0))
    assert "WELL HOUSE" in phone.send("in")


def test_all_numbers_together_are_limited(new_phone, database_url, caplog):
    client = new_phone(sms_segments_per_day=20).client
    phones = [Texter(client, f"+120255501{n:02}") for n in range(15)]
    replies = [phone.send("hello") for phone in phones]
    served = 20 // segments(replies[0])
    assert replies == [replies[0]] * served + [SPENT] * 2 + [""] * (15 - served - 2)
    assert len(journals(database_url)) == served
    assert "PYADVENT_SMS_SEGMENTS_PER_DAY" in caplog.text
    assert phones[0].send("forget") == ""
    assert len(journals(database_url)) == served - 1


def test_forget_is_no_way_round_the_rate(new_phone, database_url):
    phone = new_phone()
    empty = contents(database_url)
    replies = [phone.send(body) for _ in range(MAX_FORGETS + 3) for body in ("hello", "forget")]
    assert sum(map(bool, replies)) == 2 * MAX_FORGETS + 1
    assert contents(database_url) == empty


def test_forget_leaves_nothing(new_phone, database_url, tmp_path):
    phone = new_phone(sms_burst=5, sms_per_hour=1)
    empty = contents(database_url)
    for line in ("hello", "no", "reset"):
        phone.send(line)
    save_id = link_id(phone)
    assert link_id(phone) == save_id
    assert phone.client.get(f"/s/{save_id}", follow_redirects=False).status_code == 303
    assert phone.send("in").startswith("Too fast")
    held = contents(database_url)
    assert all(held.values())
    assert NUMBER[2:] not in repr(held)

    assert phone.send("Forget.", MessageSid="SM1") == FORGOTTEN
    assert contents(database_url) == empty
    assert phone.client.get(f"/s/{save_id}").status_code == 404
    for file in tmp_path.glob("server.db*"):
        for trace in (held["sms_games"][0].player, save_id, "YOU ARE STANDING"):
            assert trace.encode() not in file.read_bytes()

    assert "WELCOME" in phone.send("in")
    assert phone.send("Forget.", MessageSid="SM1") == FORGOTTEN
    assert journals(database_url) == [[]]


def test_forget_spares_the_same_game_stored_by_others(phone, database_url):
    client, other = phone.client, Texter(phone.client, OTHER)
    other.send("hello")
    other.send("n")
    save = client.get(f"/api/saves/{link_id(phone)}").content
    kept = [link_id(other), client.post("/api/saves", content=save).json()["id"]]
    phone.send("forget")
    assert [client.get(f"/api/saves/{save_id}").content for save_id in kept] == [save, save]
    assert pyadvent.restore(save).turn == 1
    assert "WELL HOUSE" in other.send("in")


def test_link_with_the_storage_full(new_phone, database_url):
    phone = new_phone(max_storage_bytes=1)
    phone.send("hello")
    assert phone.send("link") == "This server has no room for more short links."
    assert contents(database_url)["saves"] == []


def test_a_checkpoint_spares_the_replay_and_is_safe_to_lose(phone, database_url, monkeypatch):
    steps, run = [], Machine.run
    monkeypatch.setattr(Machine, "run", lambda *a, **named: steps.append(1) or run(*a, **named))

    def replays_to_play(line, after):
        with writing(database_url) as connection:
            connection.execute(after)
        steps.clear()
        assert "YOU" in phone.send(line)
        return len(steps) > 1

    assert not replays_to_play("in", after=delete(sms_replies))
    assert replays_to_play("out", after=delete(sms_checkpoints))
    unsigned = bytes(32) + contents(database_url)["sms_checkpoints"][0].content[32:]
    assert replays_to_play("in", after=update(sms_checkpoints).values(content=unsigned))
    monkeypatch.setattr("pyadvent.programs.cache.build_id", lambda: "another build")
    assert replays_to_play("out", after=delete(sms_replies))
    assert not replays_to_play("in", after=delete(sms_replies))
    assert journals(database_url) == [["n", "in", "out", "in", "out", "in"]]


def test_replies_and_checkpoints_expire_but_games_do_not(phone, database_url):
    with writing(database_url) as connection:
        for table in (sms_replies, sms_checkpoints):
            connection.execute(update(table).values(expires=0))
    Texter(phone.client, OTHER).send("hello")
    with writing(database_url) as connection:
        drop_expired(connection)
    left = contents(database_url)
    assert [len(left[f"sms_{name}"]) for name in ("replies", "checkpoints", "games")] == [1, 1, 2]


def test_a_game_survives_a_change_of_token_and_of_program(empty_home, phone, new_phone):
    file = empty_home / "sms.key"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    client = new_phone(twilio_auth_token="new", sms_program="garden").client
    assert "WELL HOUSE" in Texter(client, token="new").send("in")
    assert "Front porch" in Texter(client, token="new").send("reset")
    assert new_phone(sms_key=file.read_text().strip()).send("undo").startswith("(Back in your last")


def test_a_lost_or_changed_key_stops_the_server(empty_home, phone, new_phone, database_url):
    with pytest.raises(pyadvent.Error, match="PYADVENT_SMS_KEY is not the key"):
        new_phone(sms_key="another key " * 3)
    file = empty_home / "sms.key"
    file.write_text("another machine's")
    with pytest.raises(pyadvent.Error, match=r"sms\.key is not the key"):
        new_phone()
    file.unlink()
    with pytest.raises(pyadvent.Error, match="is missing") as refusal:
        new_phone()
    assert not file.exists()
    assert journals(database_url) == [["n"]]

    with writing(database_url) as connection:
        for advice in re.findall(r"DELETE FROM \w+", str(refusal.value)):
            connection.execute(text(advice))
    assert "WELCOME" in new_phone().send("in")
    assert journals(database_url) == [[]]


def test_the_key_is_not_in_the_database(empty_home, phone, database_url):
    assert (empty_home / "sms.key").read_text().strip() not in repr(contents(database_url))


def test_a_key_file_as_an_editor_saves_it(empty_home):
    file = empty_home / "sms.key"
    database = Database(None)
    file.write_bytes(b"\xef\xbb\xbfsecret\r\n")
    assert open_key(None, database).hexdigest("number", NUMBER) == Key("secret").hexdigest(
        "number", NUMBER
    )
    file.write_text("\n")
    with pytest.raises(pyadvent.Error, match="is empty"):
        open_key(None, database)
    database.close()


def test_a_program_that_is_not_there_stops_the_server(new_phone, empty_home):
    with pytest.raises(pyadvent.Error, match="PYADVENT_SMS_PROGRAM: The catalogue has no 'zork'"):
        new_phone(sms_program="zork")


@pytest.mark.parametrize("body", ["In. ", "Go in!", "in?!", "In…"])
def test_the_end_of_a_sentence_is_not_typed(phone, body):
    assert "WELL HOUSE" in phone.send(body)
