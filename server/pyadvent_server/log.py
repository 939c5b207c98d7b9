"""The server's log. There is no access log, as it would hold the ids of saves."""

import logging
import time

QUIET_SECONDS = 60

logger = logging.getLogger("uvicorn.error")


class DropRepeats(logging.Filter):
    """Passes each message once a minute at most, so that no outage or visitor floods the log."""

    def __init__(self) -> None:
        super().__init__()
        self._last_passed: dict[tuple[str, str], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now = time.monotonic()
        recent = {key: at for key, at in self._last_passed.items() if now - at < QUIET_SECONDS}
        key = (record.getMessage(), repr(record.exc_info and record.exc_info[1]))
        is_new = key not in recent
        self._last_passed = {key: now} | recent
        return is_new


# For logging.config.dictConfig, which uvicorn calls in each worker. It covers asyncio's log too.
CONFIG = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"repeats": {"()": DropRepeats}},
    "formatters": {"plain": {"format": "%(levelname)s: %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["repeats"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
