"""Moments are epoch milliseconds, as in the client's own files."""

import time

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000


def now() -> int:
    return time.time_ns() // 1_000_000


def local(moment: int) -> time.struct_time:
    return time.localtime(moment // SECOND)


def day_number(moment: int) -> int:
    """Days since 1970 on the local calendar."""
    return (moment + local(moment).tm_gmtoff * SECOND) // DAY
