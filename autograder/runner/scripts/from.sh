# shellcheck shell=sh
# Sourced, in a lab's folder. Sets $from to the folder that holds the student's files.
from=${FROM:-.}
case $from in
\~/*) from=$HOME/${from#??} ;;
-*) from=./$from ;;
esac
if [ ! -d "$from" ]; then
    printf 'FROM=%s: there is no such folder.\n' "$from" >&2
    exit 2
fi
