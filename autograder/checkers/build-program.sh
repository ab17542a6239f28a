# shellcheck shell=sh
# Sourced by a checker's check.sh, with $kit, $checker and $file set. Builds the file as
# $WORK/program through that checker's check.mk, or exits 2. The checker's own objects are kept in
# the user's cache, under a name made from their sources and the compiler.
: "${kit:?}" "${checker:?}" "${file:?}"
unset MAKEFLAGS MFLAGS MAKELEVEL
WORK=$(mktemp -d) || exit 2
trap 'rm -rf "$WORK"' EXIT
trap 'exit 2' HUP INT TERM
SOURCE=$(realpath -- "$file")
export WORK SOURCE

version=$({
    echo "$kit ${CC:-cc}"
    cd "$kit" && find common autograder/runner autograder/checkers/*.* "autograder/checkers/$checker" -type f -exec cksum {} + | sort
} | cksum | tr ' ' -)
cache=${XDG_CACHE_HOME:-${HOME:-$WORK}/.cache}/labkit/$checker-$version
{ mkdir -p "$cache" && [ -w "$cache" ]; } 2>/dev/null || cache=$WORK

# make cannot take a path with a space in it, so it sees the kit through a link.
build() {
    make -s -C "$cache" -f "labkit-source/autograder/checkers/$checker/check.mk" "$@" >&2
}
(
    flock 9
    [ -e "$cache/labkit-source" ] || ln -s "$kit" "$cache/labkit-source"
    build toolchain && build -j"$(nproc)" checker
) 9>"$cache/lock" || exit 2

if ! said=$(build program 2>&1); then
    printf '%s\n' "$said" | grep -v '^make' >&2
    printf 'Could not check %s.\n' "$file" >&2
    exit 2
fi
