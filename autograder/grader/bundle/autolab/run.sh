#!/bin/sh
# run.sh HANDIN
# Runs the lab's own `make test` on a hand-in, and then on unseen inputs. The student reads all that
# this prints, and Autolab reads the last line. No string on that line may hold a colon.
set -eu
job=$(cd "$(dirname "$0")" && pwd)
handin=$1
set -- "$job"/kit/labs/*
lab=$1
deadline=$(($(date +%s) + $(cat "$job/seconds")))
unset MAKEFLAGS MAKELEVEL MFLAGS
export LC_ALL=C FROM=../../../files

score() {
    printf '\n{"scores": {"Tests": %s, "Autograder": 0}}\n' "$1"
    exit 0
}

# Autolab gives zeros if there are no scores at all, so this names only the problem worth nothing.
no_score() {
    printf '\nNot graded: %s This is not a zero. Please tell the course staff.\n' "$1"
    echo '{"scores": {"Autograder": 0}}'
    exit 0
}

refuse() {
    printf 'Nothing could be graded: %s\nHand in the archive that "make submit" makes.\n' "$1"
    score 0
}

# Output goes through a file, so that no stray child can print after the scores. One thing runs at
# a time, since a job may have only 100 processes and threads.
lab_make() {
    left=$((deadline - $(date +%s)))
    ended=0
    timeout -k 5 $((left > 0 ? left : 1)) make -C "$lab" --no-print-directory -j1 JOBS=1 GPU=no "$@" \
        >"$job/log" 2>&1 </dev/null || ended=$?
    sed "/^make.*: \\*\\*\\* .* Error 1$/d; s| FROM=$FROM||" "$job/log"
    case $ended in
    124 | 137) no_score 'time ran out. If make test is slow for you too, look for an endless loop.' ;;
    esac
    return "$ended"
}

unpack() {
    mkdir "$job/handin"
    if [ "$(head -c 2 "$handin" | tr -d '\0')" = PK ] && command -v unzip >/dev/null; then
        unzip -qq -o -P '' "$handin" -d "$job/handin"
    else
        tar -xf "$handin" -C "$job/handin"
    fi >/dev/null 2>&1 </dev/null
}

# take FILE: copies the student's to files/. A week's folder is a fair hand-in too.
take() {
    (cd "$job/handin" && find . -type d \( -name build -o -name tests -o -name autograder \
        -o -name common -o -name '.?*' -o \( -path '*/labs/*' ! -path "*/${lab##*/}*" \) \) -prune \
        -o -type f -name "$1" -print) >"$job/found"
    while IFS= read -r path; do
        [ ! -e "$job/files/$1" ] || cmp -s "$job/handin/$path" "$job/files/$1" ||
            refuse "it holds two files named $1, and they differ."
        cp "$job/handin/$path" "$job/files/$1"
        taken=${taken:-$job/handin/${path%/*}}
    done <"$job/found"
}

# The student's own headers are those beside the first source. A link could lead anywhere.
take_own_files() {
    find "$job/handin" -type l -delete
    FROM=$taken make -s -C "$lab" own-files >"$job/found"
    while IFS= read -r path; do
        install -D -m 644 "$taken/$path" "$job/files/$path"
    done <"$job/found"
}

[ -f "$handin" ] || no_score "there is no $handin, which should be the assessment's handin filename."
unpack || refuse 'this is not an archive that can be read.'
files=$(make -s -C "$lab" student-files)
taken=
mkdir "$job/files"
for file in $files; do
    take "$file"
done
[ -n "$taken" ] || refuse "it holds none of $files."
lab_make harness || no_score 'the tests do not build on this machine.'
take_own_files

{ LABKIT_SEED_FILE=$job/seed lab_make score LABKIT_GRADING=yes && [ -f "$lab/build/score" ]; } ||
    no_score 'this machine could not run all the tests.'
score "$(cat "$lab/build/score")"
