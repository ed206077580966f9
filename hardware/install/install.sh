#!/bin/bash
# Installs this checkout as a service that starts at boot. Run it again to upgrade: games and settings stay.
set -euo pipefail
umask 022
export PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive

NAME=dice-companion
PROGRAM=/opt/$NAME
DATA=/var/lib/$NAME
SETTINGS=/etc/$NAME/settings.toml
HERE=$(dirname "$(realpath "$0")")
CHECKOUT=$(realpath "$HERE/../..")

step() { printf '\n== %s\n' "$1"; }
fail() { printf '\nError: %s\n' "$1" >&2; exit 1; }
as_service() { (cd "$DATA" && runuser -u $NAME -- "$@"); }
on_a_pi() { grep -qs "Raspberry Pi" /proc/device-tree/model; }

check_machine() {
    [[ $EUID == 0 ]] || fail "This needs root. Run: sudo bash $0"
    [[ -f $CHECKOUT/pyproject.toml ]] || fail "Run this from a clone or a download of the whole project."
    command -v apt-get >/dev/null || fail "This installer is for Raspberry Pi OS and Debian, which have apt."
    [[ $(getconf LONG_BIT) == 64 ]] ||
        fail "This is a 32-bit system. Write Raspberry Pi OS (64-bit) to the card and try again."
}

install_packages() {
    step "Installing system packages"
    local packages=(python3-venv python3-numpy)
    # picamera2 must come from apt, to match libcamera. Only the Pi's own archive has it.
    # apt upgrades only the packages that are named, so both are.
    if on_a_pi; then
        packages+=(python3-picamera2 python3-libcamera python3-lgpio)
    else
        echo "This is not a Raspberry Pi, so it gets no Pi camera and no buttons. A webcam will work."
    fi
    # A Pi that has just booted may be running apt by itself.
    apt-get update -qq || echo "apt could not refresh its lists, so the old ones are used."
    apt-get install -y -qq --no-install-recommends -o DPkg::Lock::Timeout=300 "${packages[@]}" ||
        fail "apt could not install ${packages[*]}. Check the network and the clock, and try again."
    /usr/bin/python3 -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' ||
        fail "This needs Python 3.11 to 3.13, as in Raspberry Pi OS Bookworm and Trixie."
}

add_user() {
    id $NAME &>/dev/null || useradd --system --user-group --home-dir $DATA --shell /usr/sbin/nologin $NAME
    groupadd --system --force gpio
    usermod --append --groups video,gpio $NAME
    install -d -m 750 -o $NAME -g $NAME $DATA
    [[ -e $SETTINGS ]] || install -D -m 644 "$HERE/settings.toml" $SETTINGS
    chown -R $NAME: /etc/$NAME
}

# The new release is built beside the one that is running, so a failed upgrade breaks nothing.
build_release() {
    step "Installing Dice Companion (a few minutes on a Pi)"
    mkdir -p $PROGRAM
    RELEASE=$(mktemp -d $PROGRAM/release-XXXXXX)
    trap 'rm -rf "$RELEASE"' EXIT
    chmod 755 "$RELEASE"
    /usr/bin/python3 -m venv --system-site-packages "$RELEASE"
    # apt's picamera2 is built for apt's numpy, and does not load with any other.
    /usr/bin/python3 -I -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$RELEASE/constraints.txt"
    "$RELEASE/bin/pip" install --quiet --no-cache-dir --prefer-binary -c "$RELEASE/constraints.txt" "$CHECKOUT" ||
        fail "pip could not install it, and nothing was replaced. Check the network and the free space."
}

check_release() {
    step "Checking it as the service's user"
    local modules="cv2, flask, gpiozero"
    if on_a_pi; then modules+=", picamera2, lgpio"; fi
    as_service "$RELEASE/bin/python" -c "import $modules" ||
        fail "It does not load, and nothing was replaced. Run sudo apt full-upgrade and try again."
    if on_a_pi; then
        as_service "$RELEASE/bin/python" - <<'PYTHON' || fail "The Pi camera would not work, and nothing was replaced."
import sys
from hardware.camera.pi import CameraError, load_picamera2
try:
    load_picamera2()
except CameraError as error:
    sys.exit(str(error))
PYTHON
    fi
    PORT=$(as_service "$RELEASE/bin/python" - $SETTINGS <<'PYTHON'
import sys
from companion.settings import SettingsError, load_settings
try:
    print(load_settings(sys.argv[1]).server.port)
except SettingsError as error:
    sys.exit(str(error))
PYTHON
    ) || fail "Mend the settings and try again. Nothing was replaced."
}

# The service has no rights of its own to shut down. It makes a file, and systemd watches for that.
allow_shutdown() {
    install -m 644 "$HERE/$NAME-shutdown.path" "$HERE/$NAME-shutdown.service" /etc/systemd/system
    install -D -m 644 "$HERE/shutdown.conf" /etc/systemd/system/$NAME.service.d/shutdown.conf
}

switch_to_release() {
    step "Starting the service"
    install -m 755 "$HERE/uninstall.sh" $PROGRAM/uninstall.sh
    install -D -m 644 "$HERE/$NAME.service" /etc/systemd/system/$NAME.service
    if on_a_pi; then allow_shutdown; fi
    # The plug may be pulled at any moment: `current` only ever names a release that is whole on the card.
    sync -f "$RELEASE"
    ln -sfn "$RELEASE" $PROGRAM/next
    trap - EXIT
    mv -T $PROGRAM/next $PROGRAM/current
    ln -sfn $PROGRAM/current/bin/$NAME /usr/local/bin/$NAME
    systemctl enable --quiet $NAME
    if [[ -d /run/systemd/system ]]; then
        systemctl daemon-reload
        systemctl restart $NAME || fail "The service did not start. To see why: sudo journalctl -u $NAME -n 30"
    else
        echo "systemd is not running here, so the service will start at the next boot."
    fi
    find $PROGRAM -mindepth 1 -maxdepth 1 -name 'release-*' ! -path "$RELEASE" -exec rm -rf {} +
    sync -f $PROGRAM
}

say_where() {
    step "Done. On a tablet on the same network, open"
    echo "    http://$(hostname).local:$PORT"
    for address in $(hostname -I); do
        [[ $address == *:* ]] || echo "    http://$address:$PORT"
    done
    echo "and let it in as the page says. To check the camera and the buttons: $NAME doctor"
}

if [[ $# != 0 ]]; then
    echo "Usage: sudo bash $0" >&2
    echo "Installs or upgrades Dice Companion as a service. To remove it: sudo $PROGRAM/uninstall.sh" >&2
    exit 2
fi
check_machine
install_packages
add_user
build_release
check_release
switch_to_release
say_where
