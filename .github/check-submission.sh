#!/usr/bin/env bash
# Validates the record in an issue, and tests the site with it. This installs and runs dependencies,
# so its job has no permission to write. It leaves the record, or the reason for refusing it, in $HANDOVER.
set -euo pipefail

mkdir -p "$HANDOVER"
npm run --silent data:submission -- "$GITHUB_EVENT_PATH" "$HANDOVER/refusal"
cp "$(git ls-files --others --exclude-standard data/results)" "$HANDOVER"

# A pull request that is made with the workflow's token starts no other workflow.
npm test
