import assert from "node:assert/strict";
import { test } from "node:test";
import { decode, encode } from "../../web/worker/messages";

test("bytes travel beside the JSON, whatever a user's file is called", () => {
  const files = { $bytes: new Uint8Array([1, 2]), "a.for": new Uint8Array() };
  const reply = { id: 1, result: { files, texts: { $bytes: "0" } } };
  const envelope = encode(reply);
  assert.equal(envelope.attachments.length, 2);
  assert.deepEqual(decode(envelope), reply);
});
