# shellcheck shell=sh
# Sourced. `set_aside STEM ENDING` renames STEM+ENDING to STEM-kept-N+ENDING, and says so. It leaves
# STEM-kept-N in $kept.
set_aside() {
    copies=1
    while kept=$1-kept-$copies && { [ -e "$kept$2" ] || [ -L "$kept$2" ]; }; do
        copies=$((copies + 1))
    done
    mv -- "$1$2" "$kept$2"
    printf 'Kept the earlier %s as %s\n' "$1$2" "$kept$2"
}
