#!/bin/sh
# history.sh save | restore | keep
# In a lab's folder: keeps each version of the student's files in .history/, and notices when
# unpacking the week again has overwritten one. Format 1 has, for each file PATH:
#   versions/PATH/NUMBER_DATE   the newest MAX_VERSIONS versions
#   latest/PATH                 the version last seen, unless that was the skeleton
#   overwritten/PATH            what was overwritten, until `make restore` or `make keep`
# The week's archive holds the file .unpacked, which this removes: if it is back, so is the skeleton.
set -eu
scripts=${0%/*} action=$1
history=.history
MAX_VERSIONS=200
export LC_ALL=C
# shellcheck source=autograder/rules/scripts/from.sh
. "$scripts/from.sh"
if [ "$from" != . ] || [ ! -f "$LABKIT_CHECKSUMS" ]; then
    [ "$action" = save ] || echo "Copies are kept only of the files in a week's folder, without FROM." >&2
    [ "$action" = save ]
    exit
fi

is_skeleton() {
    sum=$(sha256sum <"./$1")
    grep -qxF "${sum%% *}  labs/$LABKIT_LAB/$1" "$LABKIT_CHECKSUMS"
}

# copy FILE TO: whole, or not at all.
copy() {
    install -D -m 644 "./$1" "$history/draft.$$"
    mkdir -p "${2%/*}"
    mv -f "$history/draft.$$" "$2"
}

add_version() {
    file=$1 folder=$history/versions/$1
    set -- "$folder"/[0-9]*
    for newest; do :; done
    ! cmp -s "./$file" "$newest" || return 0
    number=${newest##*/}
    [ -e "$newest" ] || number=000000
    # The leading 1 keeps the number from being read as octal.
    number=$((1${number%%_*} + 1))
    copy "$file" "$folder/${number#1}_$(date +%F_%H.%M.%S)"
    [ $# -lt "$MAX_VERSIONS" ] || rm "$1"
}

save_file() {
    latest=$history/latest/$1 overwritten=$history/overwritten/$1
    ! cmp -s "./$1" "$latest" || return 0
    skeleton=no
    ! is_skeleton "$1" || skeleton=yes
    if [ -f "$latest" ] && { [ $skeleton = yes ] || [ -e .unpacked ]; }; then
        case " $LABKIT_FILES answers.md " in
        *" $1 "*) copy "$latest" "$overwritten" && rm "$latest" ;;
        esac
    fi
    [ $skeleton = no ] || return 0
    add_version "$1"
    copy "$1" "$latest"
    ! cmp -s "./$1" "$overwritten" || rm "$overwritten"
}

# Most runs find that nothing has changed, and write nothing.
save() {
    # shellcheck disable=SC2086 # one word for each file
    files=$(printf '%s\n' $LABKIT_FILES answers.md && { [ ! -x "$LABKIT_DRIVER" ] || "$LABKIT_DRIVER" own-files; })
    sums=$(printf '%s\n' "$files" | xargs -d '\n' sha256sum -- 2>/dev/null) || true
    [ -e .unpacked ] || [ "$sums" != "$(cat "$history/seen" 2>/dev/null)" ] || return 0
    if [ ! -f "$history/format" ]; then
        [ -d "$history" ] || mkdir -m 700 "$history"
        echo '*' >"$history/.gitignore"
        echo 1 >"$history/format"
    fi
    printf '%s\n' "$files" | while IFS= read -r path; do
        [ ! -f "$path" ] || save_file "$path"
    done
    rm -f .unpacked
    printf '%s\n' "$sums" >"$history/seen"
}

warn_of_overwritten() {
    names=
    for path in $LABKIT_FILES answers.md; do
        [ ! -f "$history/overwritten/$path" ] || names="$names $path"
    done
    [ -z "$names" ] || printf '%s\n' \
        "Warning. Your work in these files of $LABKIT_LAB was overwritten:$names" \
        '  That happens when the week is unpacked again. Copies were kept.' \
        '  To get your work back: make restore        To go on without it: make keep' '' >&2
}

restore() {
    restored=no
    for path in $LABKIT_FILES answers.md; do
        kept=$history/overwritten/$path
        [ -f "$kept" ] || [ -e "$path" ] || kept=$history/latest/$path
        [ -f "$kept" ] || continue
        echo "Restored $path."
        [ ! -f "$path" ] || is_skeleton "$path" ||
            echo "  What it held until now is kept in $history/versions/$path/"
        cat "$kept" >"$path"
        restored=yes
    done
    save
    [ $restored = yes ] ||
        echo "Nothing was overwritten. Earlier versions of your files are in $history/versions/"
}

case $action in
save)
    # A folder that cannot be written to stops no test.
    set +e
    (set -e && save)
    # shellcheck disable=SC2181 # set -e has no effect within a condition
    [ $? -eq 0 ] || echo "Warning. No copy of your files could be kept in $history/." >&2
    warn_of_overwritten
    ;;
restore)
    save
    restore
    ;;
keep)
    save
    for path in $LABKIT_FILES answers.md; do
        [ ! -f "$history/overwritten/$path" ] ||
            echo "$path stays as it is. Its earlier versions are in $history/versions/$path/"
    done
    rm -rf "$history/overwritten"
    ;;
esac
