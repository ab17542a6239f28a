#!/bin/sh
# Rebases the mistakes of lab $LAB on its changed reference. Run at the kit's root.
# A mistake is merged three ways: the reference that it was written for (the base, found in git),
# the base with the mistake, and today's reference. Its patch is replaced only if the result builds
# and still fails the test that the patch names.
set -u
. autograder/tools/variants.sh

refuse() {
    printf '%s\n' "$1" >&2
    exit 2
}

# Writes each word, run of blanks, comment mark or other byte on a line. An empty line is a newline.
split_words() {
    LC_ALL=C awk '{
        for (; $0 != ""; $0 = substr($0, RLENGTH + 1)) {
            match($0, /^([A-Za-z0-9_]+|[ \t]+|\/\*|\*\/|\/\/|.)/)
            print substr($0, 1, RLENGTH)
        }
        print ""
    }' "$@"
}

# The same, without comments and layout.
code_words() {
    split_words "$@" | awk 'comment { comment = $0 != last; next }
        $0 == "/*" || $0 == "//" { comment = 1; last = $0 == "/*" ? "*/" : ""; next }
        NF'
}

# join_words RENAMES: undoes split_words, and applies the lines "OLD NEW" of that file.
join_words() {
    awk 'FILENAME != "-" { renamed[$1] = $2; next }
        { printf "%s", $0 == "" ? "\n" : $0 in renamed ? renamed[$0] : $0 }' "$1" -
}

# find_renames FILE: a line "OLD NEW" for each identifier that took the place of another in that file
# or in the lab's headers, where the old one is gone or the new one was not there before.
find_renames() {
    code_words "$work/base/$1" "$work/base/headers" >"$work/old"
    code_words "$work/reference/$1" "labs/$LAB"/*.h >"$work/new"
    diff "$work/old" "$work/new" | awk 'FILENAME ~ /old$/ { before[$0]; next }
        FILENAME ~ /new$/ { after[$0]; next }
        /^[0-9]/ { olds = news = 0 }
        /^</ { old[olds++] = $2 }
        /^>/ { from = old[news++] }
        /^>/ && news <= olds && from ~ /^[A-Za-z_]/ && $2 ~ /^[A-Za-z_]/ &&
            !(from in after && $2 in before) && !seen[from]++ { print from, $2 }' "$work/old" "$work/new" -
}

# find_base: puts the files that $patch was written for in $work/base, and the mistake in $work/mistake.
# A patch that still applies may yet add a name that has changed since it was last committed.
find_base() {
    if $applies; then
        git log -1 --format=%H -- "$patch"
    else
        git log --format=%H -- "solutions/$LAB" "labs/$LAB/*.h"
    fi >"$work/commits"
    while read -r commit; do
        rm -rf "$work/base" "$work/mistake" && mkdir "$work/base"
        for file in $files; do
            git show "$commit:./solutions/$LAB/$file" >"$work/base/$file" 2>/dev/null
        done
        apply_to "$work/base" "$work/mistake" || continue
        for header in "labs/$LAB"/*.h; do
            git show "$commit:./$header" 2>/dev/null
        done >"$work/base/headers"
        return 0
    done <"$work/commits"
    return 1
}

# apply_to FOLDER COPY
apply_to() {
    rm -rf "$2" && cp -R "$1" "$2" &&
        patch -s -f -p1 --fuzz=0 --no-backup-if-mismatch -r - -d "$2" <"$patch" >/dev/null 2>&1
}

# merge_file FILE RENAMES: line by line, or else word by word. Where the reference has changed only
# names and layout, a conflict goes to the mistake.
merge_file() {
    for side in base mistake; do
        split_words "$work/$side/$1" | join_words "$2" >"$work/$side.lines"
        split_words "$work/$side.lines" >"$work/$side.words"
    done
    git merge-file -p "$work/reference/$1" "$work/base.lines" "$work/mistake.lines" >"$work/merged/$1" && return
    split_words "$work/reference/$1" >"$work/reference.words"
    git merge-file -p --diff3 "$work/reference.words" "$work/base.words" "$work/mistake.words" |
        awk 'FILENAME != "-" { renamed[$1] = $2; next }
            /^<<<<<<< / { side = "reference"; code["reference"] = code["base"] = ""; next }
            /^\|\|\|\|\|\|\| / { side = "base"; next }
            /^=======$/ { if (code["reference"] != code["base"]) exit 1; side = ""; next }
            /^>>>>>>> / { next }
            side { code[side] = code[side] ($1 in renamed ? renamed[$1] : $1); next }
            { print }' "$2" - >"$work/merged.words" &&
        join_words /dev/null <"$work/merged.words" >"$work/merged/$1"
}

# quotes FOLDER TEXT
quotes() {
    grep -rqF --exclude=headers -- "$2" "$work/$1"
}

# The lines above the diff stay, but code that they quote follows the renames.
write_header() {
    sed '/^--- /,$d' "$patch" | while IFS= read -r line; do
        text=${line#*: }
        case $line in Race:* | Says:*)
            if quotes mistake "$text" && ! quotes merged "$text"; then
                for file in $files; do
                    renamed=$(printf '%s\n' "$text" | split_words | join_words "$work/$file.renames")
                    ! quotes merged "$renamed" || line="${line%%: *}: $renamed"
                done
                case $line in Race:*) quotes merged "${line#*: }" || exit 1 ;; esac
            fi
            ;;
        esac
        printf '%s\n' "$line"
    done
}

# A look-up names no test, so it need only build.
is_still_caught() {
    test=$(patch_field "$LAB" "mistakes/$name" Caught-by)
    rm -f "$work/build/result.json"
    make -C "labs/$LAB" test ONLY="$test" FROM="../../$work/merged" BUILD="../../$work/build" \
        HARNESS=../../build/refresh-mistakes/harness >"$work/$name.log" 2>&1
    builds=true
    [ "$(patch_field "$LAB" "mistakes/$name" Builds)" != no ] || builds=false
    jq -e --argjson builds "$builds" 'if .only then .tests[0] | .built == $builds and .outcome == "failed"
        else all(.tests[]; .built or .points == 0) end' \
        "$work/build/result.json" >/dev/null 2>&1
}

# rebase plain|renamed: writes $work/patch, or sets $cause.
rebase() {
    rm -rf "$work/merged" && cp -R "$work/reference" "$work/merged"
    for file in $files; do
        renames=$work/$file.renames
        [ "$1" = renamed ] || renames=/dev/null
        cause="it conflicts with the change to $file"
        merge_file "$file" "$renames" || return
    done
    cause='the code that its Race line quotes is gone'
    write_header >"$work/patch" || return
    cause="once merged, it does not build or does not fail its test: see $work/$name.log"
    is_still_caught || return
    for file in $files; do
        diff -U2 --label "a/$file" --label "b/$file" "$work/reference/$file" "$work/merged/$file"
    done >>"$work/patch"
    return 0
}

# Whether $patch, with the header that it has, makes the files that the rebase did.
is_unchanged() {
    $applies && diff -r "$work/applied" "$work/merged" >/dev/null &&
        [ "$(sed '/^--- /,$d' "$patch")" = "$(sed '/^--- /,$d' "$work/patch")" ]
}

refresh() {
    files=$(sed -n 's|^+++ b/\([^[:space:]]*\).*|\1|p' "$patch")
    applies=false
    ! apply_to "$work/reference" "$work/applied" || applies=true
    cause='it applies to no version of the reference in git'
    find_base || { $applies && return; } || return
    for file in $files; do
        find_renames "$file" >"$work/$file.renames"
        cut -d ' ' -f 1 "$work/$file.renames"
    done >"$work/old-names"
    ! $applies || grep -qwFf "$work/old-names" "$patch" || return 0

    # Renames come second, since what looks like one may be a call of another function.
    rebase plain || { [ -s "$work/old-names" ] && rebase renamed; } || return
    is_unchanged || { mv "$work/patch" "$patch" && echo "Rebased $patch"; }
}

[ -n "${LAB:-}" ] || refuse 'Name the lab: make refresh-mistakes LAB=producer-consumer'
list_labs >/dev/null || exit
git rev-parse --verify -q HEAD >/dev/null 2>&1 ||
    refuse 'This is not a git checkout, so the earlier reference cannot be found. Nothing was changed.'
command -v jq >/dev/null || refuse 'jq is not installed: run make setup. Nothing was changed.'
work=build/refresh-mistakes/labs/$LAB
rm -rf "$work"
write_variant "$LAB" reference "$work/reference" || exit 2

status=0
for patch in "solutions/$LAB"/mistakes/*.patch; do
    [ -e "$patch" ] || continue
    name=$(basename "$patch" .patch)
    refresh && continue
    echo "Cannot rebase $patch, so it is unchanged: $cause" >&2
    status=1
done
[ $status -ne 0 ] || echo "Every mistake applies. Now run: make test LAB=$LAB"
exit $status
