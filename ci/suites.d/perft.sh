#!/bin/sh
# The public perft suites and positions pass unedited, and an altered count is found at its line.
set -eu
suites=$1/suites
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/arbiter check "$suites"/perft/* "$suites"/positions/*

sed -n '1,2p; 3s/;D1 /;D1 1/p' "$suites/perft/ethereal-standard.epd" >"$scratch/altered.epd"
code=0
build/arbiter check --max-nodes 10000 "$scratch/altered.epd" >"$scratch/said" || code=$?
if [ "$code" -ne 1 ] || ! grep -q 'altered.epd:3' "$scratch/said"; then
    cat "$scratch/said"
    echo "an altered count on line 3 gave exit $code, or its line was not named" >&2
    exit 1
fi
