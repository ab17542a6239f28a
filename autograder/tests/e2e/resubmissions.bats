#!/usr/bin/env bats
# Later downloads and rosters: nothing is removed, and no time or mark passes to changed work.

load ../support/helpers
load ../support/intake
load ../support/grades

export ZONE=UTC

late_course() {
    course 'due = 2026-10-31 22:00' 'late_penalty = 10%'
}

# work FOLDER ANSWER: the right sources, which need no run, and an answers.md.
work() {
    mkdir -p "$1" && cp "$RIGHT"/* "$1" && echo "$2" >"$1/answers.md"
}

roster() {
    printf '%s\n' 'id,handed in' "$@" >roster.csv
}

# decide ROW...
decide() {
    write_decisions "$@"
    run -0 labkit report --out out
}

needs_a_look() {
    says "$1"
    sed -n '/Needs a look/,/<\/div>/p' out/index.html | grep -qF -- "$1"
}

@test "a roster's time stays with its version, until there is a new time or a confirmation" {
    late_course && roster 'a,2026-10-30 10:00' 'b,2026-10-30 10:00' 'c,2026-10-30 10:00'
    work class/a 1 && work class/b 1 && work class/c 1 && expect right a b c
    grade class --course course.ini --roster roster.csv
    work later/a 2 && work later/b 2 && work later/c 1
    for again in '' --roster=roster.csv; do
        grade later ${again:+"$again"}
        stored_scores_are a= b= c=100
        needs_a_look 'version 2 of the hand-in came after the time'
    done
    cp roster.csv first.csv && roster 'a,2026-11-01 10:00' 'b,2026-10-30 10:00'
    grade later --roster roster.csv
    decide b,adder,confirmed,2,
    stored_scores_are a=90 b=100 c=100

    grade class --roster first.csv
    stored_scores_are a=90 b=100 c=100
    work later/b 3
    grade later
    stored_scores_are a=90 b= c=100
}

@test "decisions on lateness and Canvas's late flag do not pass to changed work" {
    late_course
    work class/a 1 && work class/b 1 && expect right a b 4101
    cp "$RIGHT/add.c" class/x_LATE_4101_900_add.c && cp "$RIGHT/twice.c" class/x_LATE_4101_901_twice.c
    grade class --course course.ini
    decide 'a,adder,handed in,2026-10-30 10:00,' 'b,adder,days late,1,' '4101,adder,days late,2,'
    stored_scores_are 4101=80 a=100 b=90
    cp out/decisions.csv decided
    work later/a 2 && work later/b 2 && work later/4101 2
    grade later
    stored_scores_are 4101= a= b=
    cmp decided out/decisions.csv
    decide 'a,adder,handed in,2026-11-02 10:00,' 'b,adder,days late,1,' b,adder,confirmed,3,
    stored_scores_are 4101= a=80 b=
    says '4101, adder: late, but the download does not say when'
    says 'decisions.csv:4: there is no version 3'
}

@test "a mark waits when the answers change, and an override stands but needs a look" {
    course 'written = 20%' 'written_max = 8'
    for student in same text report plot; do
        work "class/$student" 1
    done
    printf '%s\n' id same text report plot absent >roster.csv
    expect right same text report plot
    grade class --course course.ini --roster roster.csv
    decide {same,text,report,plot},adder,mark,4, absent,adder,override,0,Absent
    printf '1\r\n' >class/same/answers.md && echo 2 >class/text/answers.md
    echo 2 >class/report/report.pdf && echo '<svg/>' >class/plot/a.svg && work class/absent 1
    run -0 labkit grade class --lab adder --out out --allow-weak-isolation
    stored_scores_are absent=0 plot=90 report= same=90 text=
    needs_a_look 'version 2 of the hand-in came after the mark for answers.md'
    needs_a_look 'came after the override'
    decide text,adder,mark,8, report,adder,mark,4, report,adder,confirmed,2,
    stored_scores_are absent= plot= report=90 same= text=100
    echo '<svg/>' >class/report/a.svg
    grade class
    stored_scores_are absent= plot= report=90 same= text=100
}

@test "a time does not slip through a hand-in that was set aside in between" {
    late_course && roster 'a,2026-10-30 10:00'
    work class/a 1 && expect right a
    grade class --course course.ini --roster roster.csv
    work class/a 2 && cp "$WRONG/add.c" class/a/add-1.c
    grade class
    says 'a, adder: ambiguous'
    rm class/a/add-1.c
    run -0 labkit grade class --lab adder --out out --allow-weak-isolation
    stored_scores_are a=
    says 'came after the time'
}

@test "a corrected time applies outside the download, and a later one needs a look" {
    late_course && roster 'a,2026-10-30 10:00' 'b,2026-11-03 10:00' 'c,2026-10-30 10:00'
    work class/a 1 && work class/b 1 && work class/c 1 && expect right a b c
    grade class --course course.ini --roster roster.csv
    stored_scores_are a=100 b=70 c=100
    rm -r class/b class/c && roster 'a,2026-11-01 10:00' 'b,2026-10-30 10:00' 'c,2026-11-01 10:00'
    grade class --roster roster.csv
    stored_scores_are a=90 b=100 c=90
    needs_a_look 'the roster now has a later time'
}

@test "a date that cannot be read is named, and the score waits only if lateness matters" {
    roster 'a,01/11/2026 21:30' b,46326.875 c,2026-10-30 'd,2026-10-30 10:00'
    for student in a b c d; do
        work "class/$student" 1 && expect right "$student"
    done
    grade class --roster roster.csv
    says 'roster.csv:2: "01/11/2026 21:30" can be read as two different days'
    says 'roster.csv:3: "46326.875" needs a year, a month and a day'
    stored_scores_are a=100 b=100 c=100 d=100
    late_course
    grade class --course course.ini
    stored_scores_are a= b= c= d=100
    needs_a_look 'awaiting a time'
    decide 'a,adder,handed in,2026-11-01 21:30,'
    stored_scores_are a=90 b= c= d=100
}

@test "a hand-in with only some files, or none, removes nothing" {
    for student in source answers nothing other; do
        work "class/$student" 1 && mkdir -p "later/$student" && expect right "$student"
    done
    grade class
    cp "$RIGHT/add.c" later/source && echo 2 >later/answers/answers.md
    echo 2 | tee later/other/tally.c >later/other/answers.md
    for _ in 1 2; do
        grade later
        stored_scores_are answers=100 nothing=100 other=100 source=100
        needs_a_look 'version 2 lacks these, so they are from the earlier hand-in: add.c, twice.c'
        needs_a_look 'so the earlier one stays; not taken: answers.md'
    done
    for pair in answers=2 other=1 source=1; do
        [ "$(cat "out/$(jq -r .folder "out/results/adder/${pair%=*}.json")/answers.md")" = "${pair#*=}" ]
    done
}

@test "work that stays does not take the time of a hand-in for another lab" {
    late_course && roster 'a,2026-10-30 10:00' 'b,2026-10-30 10:00'
    work class/a/adder 1 && work class/b 1 && expect right a b
    grade class --course course.ini --roster roster.csv
    mkdir -p later/a/tally && echo 2 >later/a/tally/answers.md && roster 'a,2026-11-02 10:00'
    run -0 labkit grade later --week 1 --out out --roster roster.csv
    stored_scores_are a=100 b=100
    grep -q 'Nothing needs a look' out/index.html
    rm -r class/a
    grade class
    stored_scores_are a=100 b=100
}

@test "an older download is not taken again, unless it is asked for" {
    work class/a 1 && work later/a 2 && expect right a
    answer() { cat "out/$(jq -r .folder "out/results/adder/$1.json")/answers.md"; }
    grade class
    grade later
    grade class
    needs_a_look 'an older version was given again'
    [ "$(answer a)" = 2 ]
    grade later
    grep -q 'Nothing needs a look' out/index.html
    run -0 labkit grade class --lab adder --out out --student a --force --allow-weak-isolation
    [ "$(answer a)" = 1 ]

    mkdir old new && work 1 1 && work 2 2
    for names in 'b@example.org b@example.org_9_a.zip b@example.org_10_a.zip' '4101 x_4101_99_a.zip x_4101_100_a.zip' \
        'c L_c_attempt_2026-10-30-08-00-00_a.zip L_c_attempt_2026-10-31-08-00-00_a.zip'; do
        read -r student first second <<<"$names"
        rm -f old/* new/* && pack "old/$first" 1 && pack "new/$second" 2 && expect right "$student"
        grade new
        grade old
        [ "$(answer "$student")" = 2 ]
    done
}

@test "a second section's roster adds to the first, even if both count from 1" {
    printf '%s\n' 'Student ID,ID,Login' a1,1,ann a2,2,bo >a.csv
    printf '%s\n' 'Student ID,ID,Login' b1,1,cy b2,2,di >b.csv
    work class/ann 1 && work later/di 1 && expect right a1
    grade class --roster a.csv
    decide a2,adder,override,55,Oral
    expect right b2
    grade later --roster b.csv
    grade class
    stored_scores_are a1=100 a2=55 b1= b2=100
    never_says 'not on the roster'
    rm -r out/rosters
    grade class --roster a.csv
    stored_scores_are a1=100 a2=55 b2=100
}

@test "a roster that an output folder kept as CSV is still used" {
    mkdir -p out/rosters && printf '%s\n' id,login a1,ann a2,bo >out/rosters/adder.csv
    work class/ann 1 && expect right a1
    printf '%s\n' id b1 >b.csv
    grade class --roster b.csv
    stored_scores_are a1=100 a2= b1=
}
