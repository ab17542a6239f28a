# shellcheck shell=sh
# Sourced, in a lab's folder. Sets $from to the folder that holds the student's files, which is "."
# if it is the lab's own.
from=${FROM:-.}
case $from in
\~/*) from=$HOME/${from#??} ;;
/*) ;;
*) from=./$from ;;
esac
if [ ! -d "$from" ]; then
    printf 'FROM=%s: there is no such folder.\n' "$FROM" >&2
    exit 2
fi
# shellcheck disable=SC3013 # dash, bash and BusyBox all have -ef
[ ! "$from" -ef . ] || from=.
