#!/usr/bin/env bash
# Turns a checked record into a pull request, or says on the issue what stopped it.
# Its job can write to the repository, so it runs no dependency. The job that filled $HANDOVER did
# run them, so nothing in that folder is trusted.
set -euo pipefail
shopt -s nullglob dotglob

branch="submission-$ISSUE"
title="Add the self-reported result from #$ISSUE"
refusal="$HANDOVER/refusal"
# A submission has at most 256 KiB, and grows when it is indented.
max_record_bytes=$((4 * 1024 * 1024))
max_refusal_bytes=4000

say() { gh issue comment "$ISSUE" --body-file -; }
is_plain_file() { [ -f "$1" ] && [ ! -L "$1" ]; }

is_new_submission() {
  is_plain_file "$record" &&
    [[ "$name" =~ ^submitted-[0-9a-f]{32}\.json$ ]] &&
    [ ! -e "data/results/$name" ] &&
    [ "$(wc -c <"$record")" -le "$max_record_bytes" ] &&
    jq --exit-status --slurp 'map(.source.kind) == ["submitted"]' "$record" >/dev/null
}

if is_plain_file "$refusal"; then
  {
    printf 'This result was refused. Edit the issue to try again.\n\n'
    # Indented, so that Markdown shows whatever it quotes from the record as plain text.
    head -c "$max_refusal_bytes" "$refusal" | tr '\r' '\n' | sed 's/^/    /'
  } | say
  exit 1
fi

report_failure() {
  echo "The workflow failed while $step. The result is not lost, and a maintainer can run it again: $RUN_URL" | say
}
trap report_failure ERR

step="reading the result"
files=("$HANDOVER"/*)
[ "${#files[@]}" -gt 0 ]

step="testing the site with the result"
[ "$CHECK_RESULT" = success ]

step="inspecting the file to commit"
record="${files[0]}"
name="${record##*/}"
[ "${#files[@]}" -eq 1 ]
# The trap does not see a failure inside a function, so `false` repeats it here.
is_new_submission || false

step="pushing its branch"
git switch --force-create "$branch"
mkdir -p data/results
cat "$record" >"data/results/$name"
git add "data/results/$name"
git -c user.name='github-actions[bot]' \
  -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
  commit --message "$title"
# An edited issue replaces its earlier record.
git push --force origin "$branch"

step="opening its pull request"
open=$(gh pr list --head "$branch" --json number --jq '.[].number')
if [ -z "$open" ]; then
  gh pr create --head "$branch" --title "$title" --body "Closes #$ISSUE. The tests passed with it: $RUN_URL"
fi
