#!/bin/bash
# Removes the service and the program. Games and settings stay, unless --purge is given.
set -euo pipefail
export PATH=/usr/sbin:/usr/bin:/sbin:/bin

NAME=dice-companion

if [[ $* != "" && $* != --purge ]]; then
    echo "Usage: sudo $0 [--purge]" >&2
    echo "Removes Dice Companion. With --purge, every stored game and the settings go too." >&2
    exit 2
fi
if [[ $EUID != 0 ]]; then
    echo "Error: This needs root. Run: sudo $0 $*" >&2
    exit 1
fi

if [[ -e /etc/systemd/system/$NAME.service ]]; then
    [[ ! -d /run/systemd/system ]] || systemctl stop $NAME
    systemctl disable --quiet $NAME
    rm /etc/systemd/system/$NAME.service
    rm -f /etc/systemd/system/$NAME-shutdown.{path,service} /etc/systemd/system/$NAME.service.d/shutdown.conf
    rmdir /etc/systemd/system/$NAME.service.d 2>/dev/null || true
    [[ ! -d /run/systemd/system ]] || systemctl daemon-reload
fi
rm -rf /opt/dice-companion /usr/local/bin/dice-companion

if [[ $* == --purge ]]; then
    rm -rf /var/lib/dice-companion /etc/dice-companion
    if id $NAME &>/dev/null; then userdel $NAME; fi
    echo "Dice Companion is removed, with its games and settings."
else
    echo "Dice Companion is removed. Its games (/var/lib/$NAME) and settings (/etc/$NAME) are kept,"
    echo "and a new install will find them."
fi
