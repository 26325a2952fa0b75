#!/bin/sh
# Finds a Chromium for the browser tests, or installs one: the system's package if we may, else Playwright's own.
for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done
if command -v apt-get >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo "sudo -n")
    echo "Installing Chromium for the browser tests."
    $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null &&
        command -v chromium >/dev/null && exit 0
fi
exec .venv/bin/playwright install chromium
