#!/usr/bin/env bats
# Course platforms' bulk downloads, and rosters.

load ../support/helpers
load ../support/intake

# loose PREFIX FOLDER: the folder's sources, each with the prefix in front of its name.
loose() {
    cp "$2/add.c" "class/${1}add.c"
    cp "$2/twice.c" "class/${1}twice.c"
}

canvas_class() {
    loose surnamegiven_4101_900017_ "$RIGHT"
    cp "$WRONG/add.c" class/sécond_person_LATE_4102_900018_add-1.c
    cp "$WRONG/twice.c" class/sécond_person_LATE_4102_900019_twice-0f8fad5b-d9cb-469f-a165-70867728950e.c
    pack old.tar.gz "$RIGHT" && mv old.tar.gz class/third--person-late_4103_900020_lab.tar-1.gz
    echo '<p>See my mail.</p>' >class/fourthperson_4104_text.html
    cat >gradebook.csv <<END
Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (5521)
,,,,,Manual Posting
    Points Possible,,,,,100.00
"Surname, Given",4101,00417,login1,A,
"=""=2+3""",4102,s002,login2,A,
"Person, Fourth",4104,s004,login4,A,
"Person, Fifth",4105,s005,login5,A,
"Student, Test",4999,,a1b2,A,
END
}

@test "Canvas: each form of name, with no roster and with the gradebook" {
    canvas_class
    loose anon_Ab3xZ_900021_ "$RIGHT"
    loose LATE_anon_Cd4yW_900022_ "$WRONG"
    expect right 4101 4103 anon_Ab3xZ && expect wrong 4102 anon_Cd4yW
    in_each_form <<END
4101,100,graded,surnamegiven
4102,70,graded,sécond_person
4103,100,graded,third--person
4104,,no hand-in: the folder holds none of add.c twice.c,fourthperson
anon_Ab3xZ,100,graded,
anon_Cd4yW,70,graded,
END
    says 'reading this as a download from Canvas'
    [ "$(jq -r 'select(.flagged_late).student' out/results/adder/* | xargs)" = '4102 4103 anon_Cd4yW' ]
    noted 4102 'add-1.c was taken as add.c'

    rm -r out class/*anon_* && expect right 00417 4103 && expect wrong s002
    in_each_form --roster gradebook.csv <<END
00417,100,graded,"Surname, Given",
4103,100,graded,third--person,not on the roster
s002,70,graded,'=2+3,
s004,,no hand-in: the folder holds none of add.c twice.c,"Person, Fourth",
s005,,"missing: on the roster, but handed nothing in","Person, Fifth",
END
    says '4103, adder: not on the roster'
}

@test "a roster that comes later, with a second download, renames everyone and runs nothing" {
    canvas_class
    expect right 4101 4103 && expect wrong 4102
    grade class
    rm class/* && loose fifthperson_LATE_4105_900030_ "$WRONG" && expect wrong s005
    grade class --roster gradebook.csv
    cat >rows <<END
00417,100,graded,"Surname, Given",
4103,100,graded,third--person,not on the roster
s002,70,graded,'=2+3,
s004,,no hand-in: the folder holds none of add.c twice.c,"Person, Fourth",
s005,70,graded,"Person, Fifth",
END
    rows_are <rows
    rm gradebook.csv
    grade class
    rows_are <rows
}

@test "nobody gets another's work, by a like number or by a roster that has been put right" {
    loose surnamegiven_4101_900017_ "$RIGHT"
    printf '%s\n' 'Student ID,Canvas ID' 4101,7 s002,8 >roster.csv
    expect right Canvas-4101
    grade class --roster roster.csv
    says 'none of these hand-ins is on the roster; give the Canvas gradebook'
    record_has 4101 '.problem | startswith("missing")'

    printf '%s\n' 'Student ID,Canvas ID' s001,4101 s002,8 >roster.csv
    grade class --roster roster.csv
    printf '%s\n' 'Student ID,Canvas ID' s001,8 s002,4101 >roster.csv
    expect right s002
    grade class --roster roster.csv
    rows_are <<END
4101,,"missing: on the roster, but handed nothing in",
s001,,"missing: on the roster, but handed nothing in",
s002,100,graded,surnamegiven
END
}

@test "Moodle: flat, folders, blind and teams, with no roster and with the worksheet" {
    loose 'Given Surname_7301_assignsubmission_file_' "$RIGHT"
    cp -R "$WRONG" 'class/Sécond Person_7302_assignsubmission_file_'
    mkdir class/Participant_7303_assignsubmission_{file,onlinetext}
    cp -R "$RIGHT" class/Participant_7303_assignsubmission_file/src
    touch class/Participant_7303_assignsubmission_onlinetext/onlinetext.html
    cp -R "$WRONG" 'class/Team 4_88_assignsubmission_file'
    expect right 7301 7303 && expect wrong 7302 88
    in_each_form <<END
7301,100,graded,Given Surname
7302,70,graded,Sécond Person
7303,100,graded,Participant
88,70,graded,Team 4
END
    cat >worksheet.csv <<END
Identifier,"Full name","Email address",Status,Group,Grade,"Last modified (submission)"
"Participant 7301","Surname, Given",a@example.org,Submitted,,,"Saturday, 31 October 2026, 9:05 PM"
"Participant 7302",Sécond Person,b@example.org,Submitted,,,-
"Participant 7303",,,Submitted,,,-
"Participant 88",Three,c@example.org,"No submission",Team 5,,-
"Participant 7305",Four,d@example.org,Submitted,Team 4,,-
"Participant 7306",Five,e@example.org,Submitted,Team 4,,-
END
    rm -r out && expect right a@example.org 7303 && expect wrong {b,d,e}@example.org
    in_each_form --roster worksheet.csv <<END
7303,100,graded,Participant
a@example.org,100,graded,"Surname, Given"
b@example.org,70,graded,Sécond Person
c@example.org,,"missing: on the roster, but handed nothing in",Three
d@example.org,70,graded,Four
e@example.org,70,graded,Five
END
    record_has a@example.org '.handed_in == "2026-10-31 21:05"'
    noted d@example.org 'this is the hand-in of Team 4'
}

@test "Blackboard: the latest attempt counts, and the receipt or the roster settles the username" {
    loose Lab_2_log_in1_attempt_2026-10-30-08-00-00_ "$WRONG"
    loose Lab_2_log_in1_attempt_2026-10-31-21-05-09_ "$RIGHT"
    printf 'Name: Given Surname (log_in1)\r\nAssignment: Lab_2\r\n' >class/Lab_2_log_in1_attempt_2026-10-31-21-05-09.txt
    pack class/Lab_2_log_in2_attempt_2026-11-01-09-00-00_my%20lab.zip "$WRONG"
    expect right log_in1 && expect wrong in2
    in_each_form <<END
in2,70,graded,
log_in1,100,graded,Given Surname
END
    record_has log_in1 '.handed_in == "2026-10-31 21:05:09"'
    noted log_in1 'the latest of several attempts was taken'
    printf '%s\n' 'Last Name,First Name,Username,Student ID' Surname,Given,log_in1,s001 Person,Second,log_in2,s002 >roster.csv
    expect wrong s002
    in_each_form --roster roster.csv <<END
s001,100,graded,Given Surname
s002,70,graded,Second Person
END
}

@test "awkward ids stay whole and inert, and one that fits two people is not guessed" {
    for folder in 417 '=2+3' login3 login4 login5 s005 shared; do
        cp -R "$RIGHT" "class/$folder"
    done
    printf '%s\n' 'Student ID,Name,Login' '00417,"Surname, ""G""",' '=2+3,@x,' 'a/../b,,login3' '%2F,,login4' \
        s005,,login5 s006,,shared s007,,shared >roster.csv
    expect right 00417 '=2+3' a/../b %252F
    jq '.student = "%2F"' out/results/adder/%252F.json >record && mv record out/results/adder/%252F.json
    grade class --roster roster.csv
    rows_are <<END
%2F,100,graded,,
00417,100,graded,"Surname, ""G""",
'=2+3,100,graded,'@x,
a/../b,100,graded,,
s005,,"ambiguous: login5 and s005 are both this student's; remove one",,
s006,,"missing: on the roster, but handed nothing in",,
s007,,"missing: on the roster, but handed nothing in",,
shared,,ambiguous: shared fits several people on the roster,,not on the roster
END
}

@test "a roster reads the same as people and spreadsheets save it" {
    cp -R "$RIGHT" class/00417 && expect right 00417
    plain='Student ID,Name,Handed in\n00417,"Surname, Givén",2026-10-31 21:00\n'
    for form in "$plain" "\xef\xbb\xbf${plain//\\n/\\r\\n}" "${plain//\\n/\\r}" "Class list,,\n,,\n$plain\n,,\n" \
        "${plain}STUDENT ID,NAME,HANDED IN" 'sep=;\nNAME;student_id;Submitted\nSurname, Givén;="00417";31.10.2026 21:00' \
        "Student\tID\tEmail\tSection\tSubmitted\nSurname, Givén\t'00417\ta@example.org\tA\tOct 31, 2026 9pm" \
        'Identifier,Name,Handed in\n 00417\xc2\xa0, "Surname, Givén" ,10/31/26 9:00\xe2\x80\xafPM'; do
        printf '%b' "$form" >roster.csv
        grade class --roster roster.csv
        rows_are <<<'00417,100,graded,"Surname, Givén"'
        record_has 00417 '.handed_in == "2026-10-31 21:00"'
    done
    rm -r out class/* && cp -R "$RIGHT" class/s001 && expect right s001
    printf 'Identifier\ns001\n' | iconv -t UTF-16 >roster.csv
    grade class --roster roster.csv
    rows_are <<<s001,100,graded
}

@test "a mistake in a roster is named with its line" {
    mkdir class/s001
    refused() {
        printf '%b' "$1" >roster.csv
        run -2 labkit grade class --lab adder --out out --roster roster.csv
        says "roster.csv:$2"
    }
    refused 'id,name\ns001,Surname, Given\n' '2: "Given" is under no heading'
    refused 'id,name\ns001,"Nick" Surname\ns002,"Person, Second"\n' '2: a quote that opens in this row'
    refused 'id\ns001\n\ns001\n' '4: s001 is on line 2 too'
    refused 'id\n2.02601E+11\n' '2: a spreadsheet has rounded the id'
    refused '~~~\nid,name\ns001,A\n~~~\n' '4: this row has no id'
    refused 'Student,ID,Section\nA,4101,X\nB,,X\n' '3: this row has no id'
    refused 'id,name\ns001,Giv\xe9n\n' '2: this is not UTF-8'
    refused 'PK\x03\x04' '1: this is a workbook'
    refused 'name\nSurname\n' '1: there is no row of headings'
    [ ! -e out/results ]
}
