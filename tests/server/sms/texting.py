"""Twilio's side, written from its documentation and without its library."""

import base64
import hmac
import uuid
from contextlib import closing, contextmanager
from xml.etree import ElementTree

from sqlalchemy import select

from pyadvent.job import saves
from pyadvent_server.database import Database
from pyadvent_server.tables import metadata
from tests.job.games import inputs

TOKEN = "a token for tests"
CLOCK = "1977-06-04T12:00"
NUMBER = "+12025550142"
ADDRESS = "http://testserver/incoming-sms"
WIN = inputs("woods-win")


def signature(address, form, token=TOKEN, algorithm="sha1"):
    signed = address + "".join(name + form[name] for name in sorted(form))
    return base64.b64encode(hmac.digest(token.encode(), signed.encode(), algorithm)).decode()


class Texter:
    def __init__(self, client, number=NUMBER, token=TOKEN):
        self.client = client
        self.number = number
        self.token = token

    def form(self, body, **fields):
        sid = f"SM{uuid.uuid4().hex}"
        return {"MessageSid": sid, "From": self.number, "FromCity": "", "Body": body, **fields}

    def post(self, form, signed_for=ADDRESS, path="/incoming-sms"):
        headers = {"X-Twilio-Signature": signature(signed_for, form, self.token)}
        return self.client.post(path, data=form, headers=headers)

    def messages(self, body, **fields):
        response = self.post(self.form(body, **fields))
        assert response.status_code == 200
        assert response.headers["Content-Type"].startswith("text/xml")
        twiml = ElementTree.fromstring(response.content)
        assert twiml.tag == "Response"
        return [message.text for message in twiml.findall("Message")]

    def send(self, body, **fields):
        return " ".join(self.messages(body, **fields))


@contextmanager
def writing(database_url):
    with closing(Database(database_url)) as database, database.backend.transaction() as connection:
        yield connection


def contents(database_url):
    """Every row of every table, except the two quotas that belong to all numbers."""
    with writing(database_url) as connection:
        tables = metadata.tables.items()
        rows = {name: connection.execute(select(table)).all() for name, table in tables}
    own = [row for row in rows["allowances"] if row.key not in ("all sms", "all sms notices")]
    return rows | {"allowances": own}


def journals(database_url):
    """The lines of each stored game."""
    games = (saves.read(game.save) for game in contents(database_url)["sms_games"])
    return [[turn.event.text for turn in game.turns[1:]] for game in games]
