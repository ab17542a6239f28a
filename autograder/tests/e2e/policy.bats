#!/usr/bin/env bats
# How course.ini and decisions.csv turn stored results into grades. The records are ready-made.
# bats file_tags=quick

load ../support/helpers
load ../support/grades

setup_file() {
    copy_kit
}

setup() {
    STORED=$ROOT/autograder/tests/fixture/stored-1-full
    cd "$BATS_TEST_TMPDIR" || return
    mkdir -p out/results/adder
}

DUE='due = 2026-10-31 22:00'

# record STUDENT [HANDED-IN [FILTER]]: full marks everywhere, and then the filter, for jq.
record() {
    jq --arg id "$1" --arg time "${2:-}" '
        def points($n): .tests = [{name: "a", points: $n, outcome: "passed"},
                                  {name: "b", points: (100 - $n), outcome: "failed"}] | .score = $n;
        .student = $id | .handed_in = $time | del(.name, .keys) | '"${3:-.}" \
        "$STORED/results/adder/s001.json" >"out/results/adder/$1.json"
}

report() {
    labkit report --out out --course course.ini
}

# scores_are STUDENT=SCORE...
scores_are() {
    run -0 report
    stored_scores_are "$@"
}

refused() {
    run -2 report
    says "$1"
}

@test "a course, decisions, folder.json and full records in format 1 still open" {
    cp -R "$STORED/." out
    run -2 labkit report --out out
    says 'is graded by /moved/course.ini; give --course if that has moved'
    run -0 labkit report --out out --course out/course.ini
    says 'No score moved'
    diff - out/grades.csv <<END
student,lab,score,max,status,name,tests,hidden,written,speed,days_late,remark
s001,adder,85.5,100,graded,"Surname, Given",100,100,6,1,1,
s002,adder,55.5,100,graded,Second Person,,,,,,overridden
s003,adder,,100,excused,Third Person,,,,,,
END
    sed -i 's/format 1/format 2/' out/decisions.csv
    run -2 labkit report --out out
    says 'decisions.csv:1: this labkit reads format 1, not 2'
}

@test "a day late starts after the due minute and the grace, and the limit ends all credit" {
    record a '2026-10-31 22:00:59'
    record b '2026-10-31 22:01:00'
    record c '2026-10-31 22:16:00'
    record d '2026-11-02 22:00' '.run |= points(70)'
    record e '2026-11-02 22:30'
    record f
    course "$DUE" 'late_penalty = 12,5 %'
    scores_are a=100 b=87.5 c=87.5 d=52.5 e=62.5 f=100
    says '1 hand-in has no known time'
    course "$DUE" 'late_penalty = 12.5' 'grace = 15 minutes' 'late_limit = 2 days'
    scores_are a=100 b=100 c=87.5 d=52.5 e=0 f=100
    course 'due = 31 Oct 2026' 'late_penalty = 60%'
    scores_are a=100 b=100 c=100 d=0 e=0 f=100
}

@test "clock change: a day is a day on the course's clocks, in whatever zone the grader runs" {
    record a '2026-11-01 21:30'
    record b '2026-11-01 22:01'
    record c '2026-11-01T02:00Z'
    course "$DUE" 'late_penalty = 10%'
    for zone in UTC Asia/Tokyo America/Los_Angeles; do
        TZ=$zone scores_are a=90 b=80 c=100
    done
    record a '2026-03-08 22:00'
    record b '2026-03-08 22:30'
    course 'due = 2026-03-07 22:00' 'late_penalty = 10%'
    scores_are a=90 b=80 c=0
}

@test "the lab's setting outweighs the week's, and the week's the course's" {
    record a '2026-11-01 09:00'
    course '[course]' "$DUE" 'late_penalty = 10%'
    scores_are a=90
    course 'late_penalty = 20%' '[course]' "$DUE" 'late_penalty = 10%'
    scores_are a=80
    course 'late_penalty = 20%' '[lab adder]' 'late_penalty = 30%' '[course]' "$DUE" 'late_penalty = 10%'
    scores_are a=70
    course "$DUE" '[week 2]' 'title = Z' 'labs = adder' 'due = 2026-11-07'
    refused 'course.ini:12: adder is in two weeks that set this'
}

@test "hidden, written and timed points take their weights, and a lacking part is never a zero" {
    record a '' '.run |= points(70) | .hidden_run |= points(40)'
    record b '' '.timed_run.student.calls.median |= map(. * 2.5)'
    record c '' '.timed_run.student.calls.median |= map(. / 4)'
    record d '' 'del(.timed_run.student)'
    record e
    write_decisions a,adder,mark,7, b,adder,mark,8, c,adder,mark,0, d,adder,mark,8, e,adder,mark,,
    weights=('hidden = 20%' 'written = 20%' 'written_max = 8' 'timed = 10%' 'timed_table = calls' 'timed_column = median')
    course "${weights[@]}" 'timed_better = higher' 'timed_ratio = 1'
    scores_are a=60.5 b=100 c=72.5 d=90 e=
    course "${weights[@]}" 'timed_better = lower'
    scores_are a=60.5 b=95 c=80 d=90 e=
    says 'e, adder: awaiting a mark for answers.md'

    record a '' 'del(.hidden_run)'
    record b '' 'del(.timed_run)'
    record c '' '.timed_run.reference.calls.median = [0, 0, 0]'
    run -1 report
    says 'a, adder: no result: the hidden tests have not been run'
    says 'b, adder: no result: not timed yet'
    says 'c, adder: no result: the benchmark has no figures under "median"'
}

@test "rounding happens once, half up, and never to full marks" {
    record a
    record b '2026-11-01 09:00' '.run |= points(1)'
    write_decisions a,adder,mark,99.96, b,adder,mark,1.05,
    course "$DUE" 'late_penalty = 50%' 'written = 10%' 'written_max = 100'
    scores_are a=99.99 b=0.5 # 99.996, and half of 1.005
    course 'written = 10%' 'written_max = 100'
    scores_are a=99.99 b=1.01
}

@test "each kind of decision has its effect" {
    for student in a b c d e f g h; do
        record "$student" '2026-11-03 09:00'
    done
    record 007 '' '.flagged_late = true'
    record i '' '.flagged_late = true'
    record j '' '{format, student, lab, problem: "missing: on the roster, but handed nothing in"}'
    course "$DUE" 'late_penalty = 10%'
    write_decisions 'b,adder,extension,2 days,' 'c,Week 1,Extension,2026-11-03,' 'd,adder,handed in,2026-10-31 20:00,' \
        'e,adder,override,88.25,Appeal' 'f,adder,excused,,' '7,adder,days late,4,' 'j,adder,override,0,Absent' \
        'g,adder,extension,2025-11-03,' 'nobody,adder,excused,,' 'h,adder,days late,0,'
    scores_are 007=60 a=70 b=90 c=100 d=100 e=88.25 f= g=70 h=100 i= j=0
    says 'f, adder: excused'
    says 'i, adder: late, but the download does not say when'
    says 'decisions.csv:9: this extension ends before adder is due'
    says 'decisions.csv:10: adder has no student nobody'
}

@test "a change of policy or decisions runs no code, and shows whose score moves" {
    hand_in class/a
    hand_in class/b 'return 0;'
    printf '%s\n' 'id,handed in' 'a,2026-11-01 09:00' 'b,2026-10-31 09:00' >roster.csv
    course
    labkit grade class --lab adder --out out --course course.ini --roster roster.csv --allow-weak-isolation
    before=$(find out/results -type f -printf '%p %i %T@\n')
    course "$DUE" 'late_penalty = 10%'
    run -0 labkit grade class --lab adder --out out
    says 'a: 100 -> 90'
    never_says 'b: 70'
    echo 'b,adder,override,75,Appeal' >>out/decisions.csv
    cp out/decisions.csv decided
    PATH=$(path_without cc gcc make) run -0 labkit report --out out
    says 'b: 70 -> 75'
    [ "$(find out/results -type f -printf '%p %i %T@\n')" = "$before" ]
    cmp decided out/decisions.csv
}

@test "decisions read the same as people and spreadsheets save them" {
    record 00417 '2026-11-14 09:00'
    course "$DUE" 'late_penalty = 10%' 'written = 20%' 'written_max = 10'
    plain='student,lab,decision,value,reason\n00417,adder,mark,7.5,\n00417,adder,extension,2026-11-13 22:00,Ill\n'
    for form in "$plain" "\xef\xbb\xbf${plain//\\n/\\r\\n}" "Marks,,\n\n${plain//,/ , },,,,\n" "${plain//,/\\t}" \
        "${plain/7.5,/\"7,5\",\"Two\\nlines\"}" \
        'Lab;Student ID;VALUE;Decision\nAdder;417;7,50;Mark\nweek-1;417;13.11.2026 22:00;EXTENSION'; do
        printf '%b' "$form" >out/decisions.csv
        scores_are 00417=85.5
    done
}

@test "a due date reads the same in its usual spellings, and a doubtful one is refused" {
    record a '2026-10-31 22:00:30'
    record b '2026-10-31 22:01'
    for date in 2026-10-31T22:00 '10/31/2026 10:00 PM' '31.10.2026 22:00' 'Sat 31st Oct 2026 at 10pm' \
        '"October 31, 2026 10 p.m."' '2026-11-01 03:00 +01:00' '2026-11-01 03:00 UTC+1' \
        'Sun Nov 1 02:00 UTC 2026'; do
        course "due = $date" 'late_penalty = 10%'
        scores_are a=100 b=90
    done
    for pair in '01/11/2026|can be read as two' '26-10-31|can be read as two' '2026-02-30|is no day' \
        'Friday 31 October 2026|names the wrong day' 'Oct 31 22:00|needs a year' \
        'Oct 31 11.05 pm|is not a date' '2026-10-31 22:00 EST|is not a date' \
        '2026-10-31 10:00 AMT|is not a date' '2026-10-31 22:3|is not a date' \
        '2026-03-08 02:30|does not exist' '2026-11-01 01:30|comes twice'; do
        course "due = ${pair%|*}"
        refused "course.ini:8: due = ${pair%|*}: it ${pair#*|}"
    done
}

@test "a mistake in the policy is named with its line" {
    record a
    for pair in 'late_penalty = 0.1|should be a percentage' 'hidden = 101%|should be a percentage' \
        'grace = 1 hour|should be a whole number of minutes' 'late_limit = 1.5|should be a whole number of days' \
        'written = 10%|needs written_max' 'written_max = 1,000|should be a number' \
        'timed = 10%|needs timed_table' 'timed_better = faster|should be lower or higher'; do
        course "${pair%|*}"
        refused "course.ini:8: ${pair%|*}: it ${pair#*|}"
    done
    course 'hidden = 60%' 'written = 50%' 'written_max = 5'
    refused 'course.ini:9: written = 50%: it brings hidden, written and timed to over 100% for adder'
    ZONE=America/New_Yrok course
    refused 'course.ini:4: this machine knows no time zone'
    course "$DUE" && sed -i /timezone/d course.ini
    refused 'course.ini:7: a due date needs a timezone'
}

@test "a mistake in the decisions is named with its line, and the grades stay" {
    record a
    course "$DUE" 'written = 20%' 'written_max = 10'
    write_decisions a,adder,mark,5,
    scores_are a=90
    cp out/grades.csv before
    for pair in 'a,adder,mark,7,5|7,5 is two cells' 'a,adder,mark,11,|"11" is not a mark from 0 to 10' \
        'a,adder,override,80,|an override needs a reason' 'a,adder,override,101,Why|"101" is not a score' \
        'a,adder,extension,05/11/2026,|"05/11/2026" can be read as two' \
        'a,adder,extension,46331,|"46331" needs a year' 'a,adder,handed in,2026-11-05,|"2026-11-05" needs a time' \
        'a,adder,days late,1.5,|"1.5" is not a whole number' 'a,adder,bonus,5,|"bonus" is no decision' \
        'a,ader,excused,,|"ader" is neither a lab' ',adder,excused,,|this row names no student' \
        'a,tally,extension,1,|tally has no due date' 'a,adder,excused,,"Ill" again|a quote that opens' \
        'a,adder,excused,,Ill, again|"again" is under no heading'; do
        write_decisions "${pair%|*}" 'a,adder,days late,0,"Agreed"'
        refused "decisions.csv:2: ${pair#*|}"
    done
    write_decisions a,adder,excused,, A,adder,override,5,Why
    refused 'decisions.csv:3: line 2 has already decided this for a'
    cmp before out/grades.csv
}
