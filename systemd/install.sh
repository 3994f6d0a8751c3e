#!/usr/bin/env bash
# Installs, upgrades or removes Dicecup on Raspberry Pi OS Lite, Bookworm or Trixie.
# It never changes what is in the data folder.
set -euo pipefail
umask 022

here=$(dirname "$(realpath "$0")")
home=/opt/dicecup
data=/var/lib/dicecup
units=(dicecup.service dicecup-backup.service dicecup-backup.timer)
enabled=(dicecup.service dicecup-backup.timer)
rule=70-dicecup-pico.rules
hotspot=/etc/NetworkManager/system-connections/dicecup-hotspot.nmconnection
# picamera2 is built against apt's NumPy, and only apt's SDL can draw without a desktop.
packages=(
  python3-venv python3-numpy python3-scipy python3-opencv python3-pygame python3-pil
  python3-gpiozero python3-serial libegl1 libgles2 libgl1-mesa-dri
)
pi_packages=(python3-picamera2 python3-lgpio)

refuse() {
  echo "install.sh: $1" >&2
  exit 2
}

booted() { [ -d /run/systemd/system ]; }

install_packages() {
  local package
  apt-get update -qq
  for package in "${pi_packages[@]}"; do
    if apt-get install --simulate --no-install-recommends "$package" &>/dev/null; then
      packages+=("$package")
    else
      echo "apt has no $package here. A Pi's camera and buttons need it."
    fi
  done
  DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends "${packages[@]}"
}

add_user() {
  local group
  getent passwd dicecup >/dev/null ||
    useradd --system --user-group --home-dir "$data" --shell /usr/sbin/nologin dicecup
  for group in audio dialout gpio input render video; do
    groupadd --system --force "$group"
    usermod --append --groups "$group" dicecup
  done
  [ -d "$data" ] || install -d -o dicecup -g dicecup -m 750 "$data"
}

# The release in use stays until a new one has played a scene, so a failed upgrade changes nothing.
install_release() {
  mkdir -p "$home"
  release=$(mktemp -d "$home/release-XXXXXX")
  trap 'rm -rf "$release"; echo "install.sh: it failed. Any earlier install is as it was." >&2' EXIT
  chmod 755 "$release"
  /usr/bin/python3 -m venv --system-site-packages "$release"
  "$release/bin/pip" install --quiet --no-deps --requirement "$here/requirements.txt" "$here/.."
  "$release/bin/dicecup" demo --screenshots "$release/trial" &>"$release/trial.log" ||
    { tail "$release/trial.log" >&2 && exit 1; }
  "$release/bin/python" -I -c 'import kiosk.web.server'
  rm -r "$release/trial" "$release/trial.log"
  sync --file-system "$release"
  ln -sfn "$release" "$home/next"
  mv -T "$home/next" "$home/current"
  trap - EXIT
}

install_service() {
  (cd "$here" && install -m 644 -t /etc/systemd/system "${units[@]}")
  install -D -m 644 -t /etc/udev/rules.d "$here/$rule"
  install -m 755 -t /usr/local/bin "$here/dicecup"
  systemctl enable --quiet "${enabled[@]}"
  if booted; then
    systemctl daemon-reload
    udevadm control --reload 2>/dev/null || true # a container has no udev
  fi
}

# It starts at the next boot, since this may be running over the Wi-Fi that it replaces.
install_hotspot() {
  local profile
  if [ ! -e "$hotspot" ]; then
    profile=$("$here/hotspot.sh")
    install -D -m 600 /dev/stdin "$hotspot" <<<"$profile"
  fi
  echo "After a reboot, phones can join the Wi-Fi Dicecup. Its password is $(sed -n 's/^psk=//p' "$hotspot")"
}

remove_hotspot() {
  rm -f "$hotspot"
  echo "From the next boot, Dicecup has no Wi-Fi of its own."
}

install_all() {
  echo "== Packages"
  install_packages
  add_user
  echo "== Dicecup"
  install_release
  install_service
  if $with_hotspot; then install_hotspot; fi
  find "$home" -mindepth 1 -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
  sync --file-system "$home"
  echo "Dicecup is installed, and starts at boot. Its settings and campaigns are in $data."
  echo "To check it, run: dicecup doctor"
  # Last, since the kiosk takes over the console on which this may be running.
  if booted; then systemctl restart "${enabled[@]}"; fi
}

uninstall() {
  local unit
  for unit in "${units[@]}"; do
    [ -e "/etc/systemd/system/$unit" ] || continue
    if booted; then systemctl stop "$unit"; fi
    systemctl disable --quiet "$unit"
    rm "/etc/systemd/system/$unit"
  done
  rm -rf "$home" "/etc/udev/rules.d/$rule" /usr/local/bin/dicecup "$hotspot"
  if booted; then
    systemctl daemon-reload
    systemctl start --no-block getty@tty1.service || true
  fi
  echo "Dicecup is removed. $data is kept, with the user that owns it, and so are apt's packages."
}

usage="usage: sudo systemd/install.sh [--hotspot | --no-hotspot | --uninstall]"
with_hotspot=false
case "$*" in
  "") job=install_all ;;
  --hotspot) job=install_all with_hotspot=true packages+=(network-manager dnsmasq-base) ;;
  --no-hotspot) job=remove_hotspot ;;
  --uninstall) job=uninstall ;;
  -h | --help) echo "$usage" && exit ;;
  *) refuse "$usage" ;;
esac
[ "$(id -u)" = 0 ] || refuse "this needs root: run it with sudo"
grep -qxE 'VERSION_CODENAME=(bookworm|trixie)' /etc/os-release ||
  refuse "this needs Raspberry Pi OS or Debian, Bookworm or Trixie"
exec 9>/run/dicecup-install.lock
flock --nonblock 9 || refuse "another install is running"
"$job"
