# shellcheck shell=sh
# Sourced, at the kit's root.

# list_sources PATH...: the files and links at or below those paths, without what was built or
# hidden there. It needs no git, so it works in an unpacked archive and finds a lab that is new.
list_sources() {
    find "$@" \( -path 'labs/*/build' -o -path 'labs/*/plots' -o -name '*-handin.tar.gz' -o \
        -name '*~' -o -path '*/.*' \) -prune -o ! -type d -print | LC_ALL=C sort
}
