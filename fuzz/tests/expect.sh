# shellcheck shell=sh disable=SC2154
# For the tests with real fuzzers. They set $folder to a scratch folder.

# usage: expect EXIT PATTERN COMMAND...
expect() {
    wanted=$1 pattern=$2 status=0
    shift 2
    "$@" >"$folder/output" 2>&1 || status=$?
    if [ "$status" -ne "$wanted" ] || ! grep -q -e "$pattern" "$folder/output"; then
        cat "$folder/output"
        echo "FAILED: exit $status; wanted $wanted and '$pattern' from: $*"
        exit 1
    fi
}

# usage: expect_no PATTERN      in the output of the last `expect`
expect_no() {
    if grep -e "$1" "$folder/output"; then
        echo "FAILED: the output has '$1'"
        exit 1
    fi
}
