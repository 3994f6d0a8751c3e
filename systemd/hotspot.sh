#!/usr/bin/env bash
# Prints NetworkManager's profile for the kiosk's own Wi-Fi, with a new password.
set -euo pipefail

# No letters that look alike, since people type it from a card.
password=$(head -c 2000 /dev/urandom | LC_ALL=C tr -dc a-hjkmnp-z2-9 | cut -c 1-12)
# The kiosk prefers this address in its links.
# Phones cannot join the Pi's radio while it offers protected management frames (pmf).
nmcli --offline connection add type wifi con-name dicecup-hotspot ssid Dicecup \
  connection.autoconnect-priority 100 wifi.mode ap wifi.band bg wifi.powersave disable \
  wifi-sec.key-mgmt wpa-psk wifi-sec.proto rsn wifi-sec.pairwise ccmp wifi-sec.group ccmp \
  wifi-sec.pmf disable wifi-sec.psk "$password" \
  ipv4.method shared ipv4.addresses 10.42.0.1/24 ipv6.method disabled
