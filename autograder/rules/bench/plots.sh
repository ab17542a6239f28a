# shellcheck shell=sh
# Sourced, in a lab's folder, with $scripts set. Sets $plots to the folder for tables and plots, and
# defines `publish`. In a week's folder, what is measured on FROM=dir stays apart from the student's.
: "${scripts:?}"
# shellcheck source=autograder/rules/scripts/from.sh
. "$scripts/from.sh"
# shellcheck source=autograder/rules/scripts/set-aside.sh
. "$scripts/set-aside.sh"

# The gnuplot scripts lie beside the benchmark.
# shellcheck disable=SC2034 # for the scripts that draw
drawings=$(dirname "${LABKIT_BENCH:-.}")

measured=.
[ "$from" = . ] || measured=$(cd "$from" && printf %s "${PWD##*/}" | tr -c 'A-Za-z0-9_-' _)
plots=plots
[ "$from" = . ] || [ ! -f "${LABKIT_CHECKSUMS:-}" ] || plots=plots/$measured
plots=${PLOTS:-$plots}

# The line for a file in $plots/.written. A table counts as ours only for the code that it measured.
written_line() {
    case $1 in *.csv) owner=$measured ;; *) owner=any ;; esac
    printf '%s %s %s\n' "$(cksum <"$plots/$1")" "$owner" "$1"
}

# make_room NAME: removes that file of $plots if it is as we wrote it, and otherwise sets it aside.
make_room() {
    [ -e "$plots/$1" ] || return 0
    if [ -f "$plots/$1" ] && grep -qsxF "$(written_line "$1")" "$plots/.written"; then
        rm "$plots/$1"
        return
    fi
    set_aside "$plots/${1%.*}" ".${1##*.}"
    case $1 in
    *.csv) [ ! -f "$plots/${1%.*}.caution" ] || mv "$plots/${1%.*}.caution" "$kept.caution" ;;
    esac
}

# publish FILE NAME: copies the file to $plots/NAME.
publish() {
    mkdir -p "$plots"
    cmp -s "$1" "$plots/$2" || make_room "$2"
    cp "$1" "$plots/$2"
    {
        echo 'format 1'
        [ ! -f "$plots/.written" ] ||
            NAME=$2 awk 'NR > 1 && substr($0, length($1 $2 $3) + 4) != ENVIRON["NAME"]' "$plots/.written"
        written_line "$2"
    } >"$plots/.written.$$"
    mv "$plots/.written.$$" "$plots/.written"
}
