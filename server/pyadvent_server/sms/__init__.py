"""Play by text message, through Twilio (docs/sms.md).

webhook ─► handler ─► conversation ─► Job
              │            └─► words, texts
              └─► queue, quota, records, key
"""

PATH = "/incoming-sms"
