#!/bin/sh
# With no fault on, the faulty engine gives the published perft counts of up to 50,000 nodes.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
make -s faulty

awk -v expected="$scratch/expected" '
    { sub(/\r$/, "") }
    /^#/ || !match($0, /;? *(D|perft)[0-9]+ [0-9]/) { next }
    {
        print "setoption name UCI_Chess960 value " ($3 ~ /[A-Ha-h]/ ? "true" : "false")
        print "position fen " substr($0, 1, RSTART - 1)
        counts = substr($0, RSTART)
        gsub(/;|D|perft/, " ", counts)
        words = split(counts, word)
        for (i = 1; i < words; i += 2)
            if (word[i + 1] + 0 <= 50000) {
                print "perft " word[i]
                print word[i + 1] + 0 >expected
            }
    }' "$1"/suites/perft/*.epd | build/faulty bare >"$scratch/actual"

test -s "$scratch/expected"
diff "$scratch/expected" "$scratch/actual"
echo "faulty: $(wc -l <"$scratch/expected") published counts agree"
