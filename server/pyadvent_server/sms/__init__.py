"""Play by text message, through Twilio (docs/sms.md).

webhook ─► exchange ─► conversation ─► Job
              │             └─► words, texts
              └─► records, rations, key
"""

PATH = "/incoming-sms"
