#!/usr/bin/env bats
# The marking page, in Chromium.
# bats file_tags=quick
# shellcheck disable=SC2154 # paper sets folder

load ../support/helpers
load ../support/grades
load ../support/marking

setup_file() {
    copy_kit
    write_guide
}

setup() {
    command -v chromium >/dev/null || skip 'there is no chromium'
    cd "$BATS_TEST_TMPDIR" || return
    course 'written = 50%'
    answers one two three | paper ann
}

# Chromium may not have written localStorage to disk when it quits, so a test starts it only once,
# and runs labkit in a step.
browse() {
    export -f labkit mark answers paper fill
    export LABKIT KIT ROOT
    HOME=$PWD node "$ROOT/autograder/tests/support/browser.js" out/marking/adder/index.html "$@"
}

# text ID, value ID: the steps that print an element's.
text() {
    echo "print='$1: ' + document.getElementById('$1').innerText"
}

value() {
    echo "print='$1: ' + document.getElementById('$1').value"
}

@test "a class is marked from the keyboard, across a reload, and a later download corrects an earlier" {
    printf '%s\n' 'All in one paragraph.' | paper bob
    mark
    run -0 browse "$(text guide)" "$(text paper)" type=1,5 press=Tab 'type=Say "why", too' press=Enter \
        "$(text paper)" type=4 press=Enter "$(text problem)" reload "$(value mark)" type=3a press=Enter \
        "$(text title)" type=2 press=Enter type=2 press=Enter type=5 press=Enter type=0 press=Enter \
        "$(text status)" download=first.csv reload "$(value mark)" type=1 download=second.csv
    says 'guide: What is the largest sum?'
    says 'says why.'
    says $'paper: ## 1. Overflow\n\none'
    says $'This is the whole file.\n\nAll in one paragraph.'
    says 'problem: Give a mark from 0 to 3'
    says 'mark: 4'
    says 'title: 2. Two threads'
    says 'status: All are marked.'
    says 'mark: 0'
    never_says three
    run -0 mark first.csv
    stored_scores_are ann=92.5 bob=75
    grep -F 'Say &#34;why&#34;, too' out/students/bob.html

    run -0 mark second.csv first.csv
    says 'bob, question 3: 0 -> 1'
    stored_scores_are ann=92.5 bob=80
}

@test "a new page shows another's regrade, and no kept mark beside an answer that has changed" {
    mark
    run -0 browse type=1 press=Enter type=1 press=Enter type=1 download=first.csv \
        'run=mark first.csv; answers one two better | paper ann; mark' \
        'run=fill out/marking/adder/marks.csv ann 2 2 >regrade.csv; mark regrade.csv; mark' \
        reload "$(text paper)" "$(value mark)" 'type=[' "$(value mark)" download=second.csv
    says 'Changed since it was given 1'
    says $'mark: \nmark: 2'
    run -0 mark second.csv
    says '0 new marks'
}

@test "a student's text stays text, on the page and in its download" {
    local markup='</script><!--<script>document.title="ran"</script><img src=x onerror="document.title=1">'
    answers "$markup" two three | NAME="=$markup" paper ann '.name = env.NAME'
    mkdir "out/$folder/plots"
    echo '<svg xmlns="http://www.w3.org/2000/svg" width="77" height="9"><script>top.document.title=2</script></svg>' \
        >"out/$folder/plots/<b>.svg"
    mark
    run -0 browse "$(text paper)" type=1 press=Tab 'type=@<i>x' press=Enter 'type=[' download=marks.csv \
        'print=document.title + ", " + document.querySelectorAll("img, i, b, a").length + " element"' \
        'print=document.images[0].decode().then(() => "plot of " + document.images[0].naturalWidth)'
    says "$markup"
    says '<b>.svg'
    says 'Marking adder, 1 element'
    says 'plot of 77'
    grep -F "\"'=</script>" marks.csv
    grep -F "\"'@<i>x\"" marks.csv
    mark marks.csv
    [ "$(jq -r '.questions["1"][0].comment' out/marks/adder/ann.json)" = '@<i>x' ]
}
