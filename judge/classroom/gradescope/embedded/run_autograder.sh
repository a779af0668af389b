#!/usr/bin/env bash
# Gradescope starts this in /autograder for each submission.
set -euo pipefail

mapfile -t options <source/options
seconds=$(<source/seconds)
rm -f results/results.json
status=0
timeout --kill-after=5 "$seconds" source/judge/bin/judge autograde source/problem/* submission \
  --out results/results.json "${options[@]}" || status=$?
if ((status == 124)); then
  echo "judge: there is no mark, since the autograder's $seconds s ran out; raise its timeout," \
    "export with --container-minutes and grade this submission again" >&2
fi
exit "$status"
