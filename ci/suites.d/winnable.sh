#!/bin/sh
# No published label is contradicted, and even a small budget decides most of the questions.
set -eu
vectors=$1/suites/winnable/cha-vectors.txt
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/arbiter winnable --nodes 30000 "$vectors" >"$scratch/answers"

cut -c1-2 "$vectors" | paste - "$scratch/answers" | awk '
    {
        for (side = 1; side <= 2; side++) {
            answer = substr($2, side, 1)
            if (answer == substr($1, side, 1))
                right++
            else if (answer != "?") {
                wrong++
                print "line " NR ": published " $1 ", answered " $2 " for " $3
            }
        }
    }
    END {
        printf "winnable: %d right and %d wrong of %d\n", right, wrong, 2 * NR
        exit !(NR > 0 && wrong == 0 && right >= 0.95 * 2 * NR)
    }'
