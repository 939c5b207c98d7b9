"""Play by text message, through Twilio (docs/sms.md).

webhook ─► exchange ─► conversation ─► Job
              │             └─► words, texts
              └─► records
"""

PATH = "/incoming-sms"
