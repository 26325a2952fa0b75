#!/bin/sh
# Finds liblouis for the braille tests, or installs it where we may. Without it those tests are skipped.
command -v lou_translate >/dev/null && exit 0
echo "Installing liblouis for the braille tests."
if command -v apt-get >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo "sudo -n")
    $as_root apt-get update -qq && $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq liblouis-bin >/dev/null
elif command -v brew >/dev/null; then
    brew install --quiet liblouis
fi
command -v lou_translate >/dev/null || echo "liblouis could not be installed, so the tests that need it will be skipped." >&2
