#!/bin/sh
# The public cases, move lists and games give what their authors and pgn-extract say.
set -eu
shared=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
PATH=$PATH:/usr/games

python3 ci/known-faults.py build/arbiter "$shared/cases/known-faults.json"

ends_at() {
    build/arbiter convert "$shared/cases/$1" --to fen >"$scratch/actual"
    echo "$2" | diff - "$scratch/actual"
}
ends_at tag-colon-and-blank-lines.pgn 'rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3'
ends_at french.pgn '1Q1r1bnr/2pk1ppp/p1pq4/4p3/4P1b1/5N2/1PPP1PPP/RNBQR2K b - - 0 12'

# Reading these compares every move and the position after it with the reference.
build/arbiter convert "$shared"/suites/moves/*.json --to fen >"$scratch/moves"
echo "notation: all moves of $(wc -l <"$scratch/moves") positions agree"

# No position and no count is passed over.
for suite in "$shared"/suites/perft/*; do
    build/arbiter convert "$suite" --to epd >"$scratch/suite"
    test "$(grep -Eo ' D[0-9]+ [0-9]+;' "$scratch/suite" | wc -l)" -eq \
        "$(grep -av '^#' "$suite" | grep -aEo '(D|perft ?)[0-9]+ +[0-9]+' | wc -l)"
done

# Rights compare by their meaning once both lists have been through our FEN writer.
games=0
for file in "$shared"/suites/games/*.pgn; do
    build/arbiter convert "$file" --to uci >"$scratch/uci"
    build/arbiter convert "$file" --to fen | paste -d '|' "$scratch/uci" - |
        sed -n 's/^..*|//p' >"$scratch/actual"
    pgn-extract -s -F --nofauxep -C -V -w 100000 "$file" 2>/dev/null |
        sed -n 's/.*{ "\(.*\)" }.*/\1/p' >"$scratch/theirs"
    if [ -s "$scratch/theirs" ]; then
        build/arbiter convert "$scratch/theirs" --to fen
    fi | diff - "$scratch/actual"
    games=$((games + $(wc -l <"$scratch/actual")))

    build/arbiter convert "$file" --to pgn >"$scratch/once.pgn"
    build/arbiter convert "$scratch/once.pgn" --to pgn | cmp - "$scratch/once.pgn"
    build/arbiter convert "$scratch/once.pgn" --to uci | cmp - "$scratch/uci"
done
test "$games" -gt 0
echo "notation: $games games end as pgn-extract has them"

# Four games go on past the seventy-five-move rule; nothing else is wrong with any.
build/arbiter check "$shared"/suites/games/* "$shared"/suites/moves/* >"$scratch/said" 2>&1 ||
    { cat "$scratch/said" && exit 1; }
test "$(grep -c 'warning:' "$scratch/said")" -eq 4
test "$(grep -c 'warning:.*FIDE 9.6.2' "$scratch/said")" -eq 4
code=0
build/arbiter check --strict "$shared/suites/games/pgn-extract-seventyfive.pgn" >/dev/null 2>&1 || code=$?
test "$code" -eq 1
