#!/bin/sh
# Installs Firefox and WebKit's driver for tests/web/other_browsers, from Debian's packages.
set -eu
missing=""
command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing="firefox-esr"
command -v WebKitWebDriver >/dev/null || missing="$missing webkit2gtk-driver"
command -v Xvfb >/dev/null || missing="$missing xvfb"
[ -n "$missing" ] || exit 0
echo "Installing for the browser tests: $missing"
as_root=$([ "$(id -u)" = 0 ] || echo "sudo -n")
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
