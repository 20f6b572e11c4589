# Completion for arbiter in bash. Commands and options are read from the program's --help.

# Prints what may stand at the cursor, or nothing where that is a file or free text.
# Arguments: the word being typed, then the words before it.
_arbiter_choices() {
    local current=$1 program=${2/#\~/$HOME} previous=${*: -1} help path=()
    shift 2
    help=$("$program" --help 2>/dev/null) || return
    while [[ $# -gt 0 && $help == *$'\n'"  $1  "* && $1 != -* ]]; do
        path+=("$1")
        help=$("$program" "${path[@]}" --help 2>/dev/null)
        shift
    done
    case $previous in
    --library)
        echo python-chess chess.js chessops kokopu chess js-chess-engine chess-library chesslib
        ;;
    --backend)
        echo bitboard mailbox avx512 avx2-reuse avx2 pext portable
        [[ ${path[*]} != check ]] || echo shortcuts
        ;;
    --to) echo uci san lan fen epd pgn ;;
    --en-passant) echo legal adjacent always ;;
    serve) echo uci adapter ;;
    *)
        if [[ $current == -* ]]; then
            sed -n 's/^  \(--[a-z0-9-]*\).*/\1/p' <<<"$help"
            echo --help
        elif [[ $# -eq 0 ]]; then
            sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' <<<"$help"
        fi
        ;;
    esac
}

_arbiter() {
    local current=${COMP_WORDS[COMP_CWORD]} choices
    choices=$(_arbiter_choices "$current" "${COMP_WORDS[@]:0:COMP_CWORD}")
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current")
}

complete -o default -F _arbiter arbiter
