import logging

from jetduel_site.database import outage_behind


def in_one_line(record: logging.LogRecord) -> bool:
    """Strip a log record's traceback, which channels_redis would repeat each second that Redis is down."""
    if record.exc_info:
        record.msg, record.args = f"{record.getMessage()}: {record.exc_info[1]!r}", None
        record.exc_info = None
    return True


def outage_in_one_line(record: logging.LogRecord) -> bool:
    """Log a request that failed in an outage by its cause alone, since every request then fails alike."""
    if record.exc_info and (outage := outage_behind(record.exc_info[1])):
        record.msg, record.args, record.exc_info = "A request failed in an outage: %r", (outage,), None
    return True
