#!/bin/sh
# Finds PostgreSQL's programs for the storage tests, or installs the system's package.
for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb; do
    [ -x "$initdb" ] && exit 0
done
set -e
if ! command -v apt-get >/dev/null; then
    echo "Install PostgreSQL, and put its initdb on the PATH." >&2
    exit 1
fi
as_root=$([ "$(id -u)" = 0 ] || echo "sudo -n")
echo "Installing PostgreSQL for the storage tests."
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql >/dev/null
