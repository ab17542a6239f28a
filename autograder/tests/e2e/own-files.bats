#!/usr/bin/env bats
# A student's own headers and documents are kept, and labkit's output spares and shuts out others.

load ../support/helpers
load ../support/intake

# kept STUDENT: the files of their latest folder.
kept() {
    (cd "out/$(jq -r .folder "out/results/adder/$1.json")" && find . -type f -printf '%P\n' | sort | xargs)
}

# Takes the class in. No test here needs the scores of hand-ins with headers.
take_in() {
    PATH=$(path_with_fake sbatch 'exit 1') run labkit grade class --lab adder --out out --slurm --allow-weak-isolation
}

# includes FOLDER NAME...
includes() {
    cp -R "$RIGHT" "$1"
    printf '#include "%s"\n' "${@:2}" >>"$1/add.c"
}

@test "own headers and included files are taken with their paths, but never the kit's" {
    includes class/a lib/one.h common/shared.h adder.h check.h tests/mine.h ../outside.h
    mkdir class/a/{lib,common,tests,build,solution}
    printf '#include "../table.def"\r\n#include "two.inc"\r\n' >class/a/lib/one.h
    touch class/a/{table.def,unused.cuh,unused.def,adder.h,check.h,lib/two.inc,common/shared.h,{tests,build,solution}/mine.h}
    includes class/renamed inc/util.h && touch class/renamed/{Util-1.h,adder-1.h}
    pack class/zipped.zip class/a
    take_in
    for student in a zipped; do
        [ "$(kept "$student")" = 'add.c common/shared.h lib/one.h lib/two.inc original/lib/one.h table.def twice.c unused.cuh' ]
    done
    noted a 'lib/one.h was converted from Windows or Mac line ends'
    noted a 'unused.def'
    [ "$(kept renamed)" = 'add.c inc/util.h twice.c' ]

    run -0 labkit export sources --out out --to sources
    [ -f sources/students/a/lib/one.h ]
    [ ! -e sources/students/a/original ]
    before=$(jq .handin out/results/adder/a.json)
    echo >>class/a/table.def
    take_in
    record_has a ".handin != $before"
}

@test "a doubt about an included file sets the hand-in aside, and one about an unused file does not" {
    mkdir class/differ && includes class/differ/old util.h && includes class/differ/new util.h
    echo 1 >class/differ/old/util.h && echo 2 >class/differ/new/util.h
    includes class/large util.h && truncate -s 2M class/large/util.h
    cp -R "$RIGHT" class/unused && truncate -s 2M class/unused/util.h && truncate -s 40M class/unused/film.pdf
    expect right unused
    grade class
    rows_are <<END
differ,,"ambiguous: new/util.h and old/util.h differ; remove one"
large,,unreadable: util.h: larger than 1 MiB
unused,100,graded
END
    noted unused 'not taken: film.pdf, util.h'
}

@test "documents are kept and linked, even with no sources, and the rest is named" {
    cp -R "$RIGHT" class/a && mkdir class/a/old class/only
    pack word.zip "$WRONG" && mv word.zip class/a/report.docx
    echo 1 | tee class/{a,only}/answers.pdf class/a/{'my #1.PNG',page.html} >class/a/notes.md
    echo 2 >class/a/old/answers.pdf
    expect right a
    grade class
    says 'only, adder: no hand-in'
    for name in answers.pdf 2-answers.pdf report.docx notes.md my%20%231.PNG; do
        grep -q "href=\"handins/adder/a/[0-9a-f]*/documents/$name\"" out/index.html
    done
    cmp class/a/report.docx out/handins/adder/a/*/documents/report.docx
    cmp class/only/answers.pdf "out/$(grep -o 'handins/adder/only/[^"]*' out/index.html)"
    noted a 'not taken: page.html'
}

@test "grade and report replace no file that labkit did not write" {
    cp -R "$RIGHT" class/a
    for name in grades.csv index.html folder.json results/adder/a.json; do
        rm -rf out && mkdir -p "$(dirname "out/$name")" && echo 'student,lab,score,max,status' >"out/$name"
        run -2 labkit grade class --lab adder --out out
        says "out/$name"
        [ "$(cat "out/$name")" = student,lab,score,max,status ]
    done
    rm -r out && mkdir -p out/handins && cp -R "$RIGHT" out/handins/a && echo id >out/roster.csv && expect right a
    grade out/handins
    grade out/handins
    rows_are <<<a,100,graded
    run -2 labkit grade out/handins/adder --lab adder --out out
    says 'labkit keeps its own copies in'
    for name in students/a.html index.html grades.csv; do
        echo mine >"out/$name"
        run -2 labkit report --out out
        says "will not replace out/$name"
        [ "$(cat "out/$name")" = mine ]
        rm "out/$name"
    done
}

@test "an export replaces only an export that nobody has edited" {
    cp -R "$RIGHT" class/a && expect right a
    grade class
    printf '%s\n' 'Student,ID,SIS Login ID,Section,adder (1)' 'Points Possible,,,,10' A,1,a,X, >book.csv
    to_canvas() { labkit export canvas book.csv --out out --to filled.csv; }
    cp book.csv filled.csv
    run -2 to_canvas
    cmp book.csv filled.csv
    rm filled.csv && to_canvas
    echo a,adder,override,50,Why >>out/decisions.csv
    to_canvas
    grep -qx A,1,a,X,5 filled.csv
    echo B,2,b,X,7 >>filled.csv
    run -2 to_canvas
    says 'will not replace filled.csv'
}

@test "output is closed to other accounts, but not to a group that was chosen" {
    umask 022
    cp -R "$RIGHT" class/a && expect right a
    grade class
    [ "$(stat -c %a out)" = 700 ]
    for pair in 755=700 775=770 2755=2750 750=750; do
        chmod "00${pair%=*}" out
        labkit report --out out
        [ "$(stat -c %a out)" = "${pair#*=}" ]
    done
    chmod 1777 out
    run -2 labkit report --out out
    says 'is shared by all accounts'
    printf '%s\n' 'Student,ID,SIS Login ID,Section,adder (1)' 'Points Possible,,,,10' A,1,a,X, >book.csv
    labkit export canvas book.csv --out out --to filled.csv
    labkit export sources --out out --to sources
    [ "$(stat -c %a filled.csv sources | xargs)" = '600 700' ]
}
