#!/usr/bin/env bats
# make trace, the page that it writes, and the picture on a graded page, in Chromium.

load ../support/helpers

HOSTILE='/* </script><script>document.title = "ran"</script><img src=x> &amp; */'

setup_file() {
    copy_kit
    mkdir -p "$BATS_FILE_TMPDIR/class"
    cd "$BATS_FILE_TMPDIR/class" || return
    hand_in_tally right
    hand_in_tally racy
    cat >racy/tally.c <<END
#include "tally.h"
$HOSTILE
long tally(const int *values, int count)
{
    long odd = 0;
#pragma omp parallel for
    for (int i = 0; i < count; i++)
        odd += values[i] & 1;
    return odd;
}
END
}

hand_in_tally() {
    mkdir "$1"
    cp "$KIT"/solutions/tally/*.c "$1"
}

setup() {
    LAB_DIR=$KIT/labs/tally
    CLASS=$BATS_FILE_TMPDIR/class
    cd "$BATS_TEST_TMPDIR" || return
    rm -f "$LAB_DIR/trace.html"
}

# trace STUDENT [SETTING...]
trace() {
    lab_make trace FROM="$CLASS/$1" "${@:2}"
}

browse() {
    HOME=$PWD node "$ROOT/autograder/tests/support/browser.js" "$@"
}

# lit NAME: the step that prints the number and the text of the highlighted line.
lit() {
    echo "print='$1: ' + [...byId('source').children].flatMap((row, index) =>
        row.matches('.current') ? [index + 1, row.textContent.trim()] : []).join(' ')"
}

@test "a failure prints the command for its picture, and make trace draws the first one" {
    run -2 lab_make test FROM="$CLASS/racy"
    says 'Picture: make trace ONLY=right SEED='
    run -0 trace racy
    says 'a run of right, which does not pass'
    run -0 trace right
    says 'a run of right, which passes'
    [ -s "$LAB_DIR/trace.html" ]
    [ ! -e "$LAB_DIR/build/recording" ]
    lab_make test FROM="$CLASS/racy" || true
    run -0 jq '[.tests[].picture] | any' "$LAB_DIR/build/result.json"
    says false
}

@test "make trace says why there is no picture" {
    run -2 trace right ONLY=few_misses
    says 'the cachegrind checker, which draws no picture'
    run -2 trace right ONLY=nothing
    says 'no test called "nothing"'
    mkdir broken
    echo 'long tally(' >broken/tally.c
    run -2 lab_make trace FROM="$PWD/broken"
    says 'trace.html was not written'
    says 'tally.c:1'
    [ ! -e "$LAB_DIR/trace.html" ]
    LAB_DIR=$KIT/labs/adder run -2 lab_make trace
    says "this lab's tests have no pictures"
}

@test "the keyboard steps through a run, its line lights up, and source stays text" {
    command -v chromium >/dev/null || skip 'there is no chromium'
    trace racy
    run -0 browse "$LAB_DIR/trace.html" "$(lit opened)" press=Home "print='home: ' + current" press=ArrowLeft \
        press=ArrowRight press=ArrowDown press=ArrowRight press=ArrowUp "print='stepped: ' + current" \
        press=f "$(lit fault)" 'click=#source div:nth-child(6)' "$(lit clicked)" press=End press=ArrowRight \
        "print='end: ' + (events.length - current)" "print=byId('source').children[1].textContent" \
        "print='title: ' + document.title" "print='images: ' + document.images.length" download=saved.svg
    says 'opened: 8 odd += values[i] & 1;'
    says $'home: 0\nstepped: 2\n'
    says 'fault: 8 odd += values[i] & 1;'
    says 'clicked: 6 #pragma omp parallel for'
    says 'end: 1'
    says "$HOSTILE"
    says 'title: tally, right: the count is right'
    says 'images: 0'
    run -0 browse saved.svg "print=document.documentElement.nodeName + ': ' + document.documentElement.textContent"
    says 'svg: '
    says 'omp thread 0'
    says 'writes shared memory'
}

@test "a graded page holds the first failed shipped test's picture, and no other does" {
    run -0 labkit grade "$CLASS" --lab tally --out out
    run -0 jq -c '[.. | objects | select(.picture) | .name]' out/results/tally/{racy,right}.json
    says $'["right"]\n[]'
    run -1 grep -F '<iframe' out/students/right.html
    run -1 grep -F '<script' out/students/racy.html
    grep -qF '<iframe title="A picture of this run" sandbox="allow-scripts allow-downloads"' out/students/racy.html

    # Only a frame of the page's own origin can be looked into.
    command -v chromium >/dev/null || skip 'there is no chromium'
    sed 's/sandbox="/&allow-same-origin /' out/students/racy.html >open.html
    run -0 browse open.html "print=frames[0].document.querySelector('.current').textContent"
    says 'odd += values[i] & 1;'
}
