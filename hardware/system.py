"""What a Pi's system can say of its supply, its clock and the installed service, and how it shuts down."""

import os
import re
import subprocess
from pathlib import Path

UNIT = Path("/etc/systemd/system/dice-companion.service")
SEE_LOG = "To see why: sudo journalctl -u dice-companion -n 30"
UNDER_VOLTAGE = 0x10001
"""The bits of `vcgencmd get_throttled` for now and for since the boot."""


def voltage_has_dropped() -> bool | None:
    """None on a machine that cannot tell."""
    flags = re.fullmatch(r"throttled=(0x[0-9a-f]+)", _output("vcgencmd", "get_throttled"))
    return bool(int(flags[1], 16) & UNDER_VOLTAGE) if flags else None


def clock_is_unset() -> bool:
    """Whether the system says that it has not yet had the time from the internet."""
    return _output("timedatectl", "show", "--property=NTPSynchronized", "--value") == "no"


def shutdown_file() -> Path | None:
    """Making this file has systemd shut the machine down. Only the service on a Pi is told of one."""
    name = os.environ.get("DICE_COMPANION_SHUTDOWN_FILE")
    return Path(name) if name else None


def _output(*command: str) -> str:
    try:
        return subprocess.run(command, capture_output=True, text=True, timeout=3).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""
