# shellcheck shell=sh
# Sourced by a checker's probe, with $harness and $checker set. Both functions end the script.
# They write only what has changed: the files' dates drive make, and a shared harness is read-only.
: "${harness:?}" "${checker:?}"
mkdir -p "$harness"

keep() {
    [ "$(cat "$1" 2>/dev/null)" = "$2" ] || printf '%s\n' "$2" >"$1"
}

# found VERSION
found() {
    keep "$harness/$checker.found" "$1"
    [ ! -e "$harness/$checker.absent" ] || rm "$harness/$checker.absent"
    exit
}

# absent WHY: the checker's tests are not run, and say that.
absent() {
    keep "$harness/$checker.found" none
    keep "$harness/$checker.absent" "$1"
    exit
}
