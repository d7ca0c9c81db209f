#!/usr/bin/env bash
# A skill's update with nobody to ask: begin, let a command of yours edit the draft, finish. It prints the result line.
set -euo pipefail

if (($# < 2)); then
  echo "Usage: update-skill.sh COMMAND SKILL [flags of begin-update]" >&2
  echo 'COMMAND edits the files in $DRAFT. It can read the source in $SOURCE_ROOT, and the output of begin-update in $BEGUN.' >&2
  exit 2
fi
prose=$1
shift

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export BEGUN=$work/begun.json DRAFT SOURCE_ROOT

# value FILE KEY: prints one key of a JSON file.
value() { node -p 'JSON.parse(fs.readFileSync(0, "utf8"))[process.argv[1]] ?? ""' "$2" < "$1"; }

code=0
begin-update --headless "$@" > "$BEGUN" || code=$?
((code < 2)) || exit $code
DRAFT=$(value "$BEGUN" draft) SOURCE_ROOT=$(value "$BEGUN" source_root)
[[ -n $DRAFT ]] || { value "$BEGUN" envelope && exit $code; }

bash -c "$prose" >&2 || { finish-update "$DRAFT" --abandon > /dev/null && exit 2; }

# A draft that is not published is kept, so that it can be mended and finished by hand.
finish-update "$DRAFT" > "$work/finished.json" || code=$?
((code == 0)) || { cat "$work/finished.json" && echo "The draft is in $DRAFT"; } >&2
((code == 2)) || value "$work/finished.json" envelope
exit $code
