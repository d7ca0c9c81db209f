#!/usr/bin/env bash
# Copies the example skill into the current folder, and records it against version 1 of examples/cart.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[[ ! -e skills && ! -e forge && ! -e cart ]] || { echo "Run this in an empty folder." >&2; exit 2; }
cp -R "$here/skills" "$here/forge" "$here/../cart" .
update-active-symlink update --skill-group skills/cart --version 1.0.0 > /dev/null
record-provenance init cart/v1 --provenance-map forge/cart/1.0.0/provenance-map.json --skill-name cart > /dev/null
