#!/bin/sh
# `arbiter perft`, with threads and a table, reaches the published
# counts at depth 5: every standard position, and every eighth of Chess960.
set -eu
suites=$1/suites/perft

# Prints "COUNT FEN" for every Nth line.
at_depth_5() {
    tr -d '\r' <"$2" | awk -v n="$1" 'NR % n == 0' | sed -n 's/^\([^;]*\);.*D5 \([0-9]*\).*/\2 \1/p'
}

{
    at_depth_5 1 "$suites/ethereal-standard.epd"
    at_depth_5 8 "$suites/ethereal-fischer.epd"
} | {
    checked=0
    while read -r count fen; do
        said=$(build/arbiter perft 5 --threads 3 --fen "$fen")
        if [ "$said" != "Nodes searched: $count" ]; then
            echo "$fen: '$said', where the suite has $count" >&2
            exit 1
        fi
        checked=$((checked + 1))
    done
    echo "perft: $checked published counts reached"
    [ "$checked" -gt 200 ]
}
