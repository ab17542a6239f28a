#!/usr/bin/env bats
# Whose a hand-in is: teams, like names and numbers, Autolab, and platforms in other languages.

load ../support/helpers
load ../support/intake

# worksheet NUMBER,NAME,TEAM...: the address is NAME@x.
worksheet() {
    echo 'Identifier,Full name,Email address,Status,Group,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)'
    printf '%s\n' "$@" | awk -F, '{ print "Participant " $1 "," $2 "," $2 "@x,Submitted," $3 ",,100.00,Yes,-,-" }'
}

# entry NAME FOLDER
entry() {
    cp -R "$2" "class/$1_assignsubmission_file"
}

# outcomes_are STUDENT=SCORE-OR-FIRST-WORD...
outcomes_are() {
    diff <(printf '%s\n' "$@") <(awk -F, 'NR > 1 { sub(/"/, "", $5); sub(/:.*/, "", $5); print $1 "=" ($3 == "" ? $5 : $3) }' out/grades.csv)
}

@test "Moodle's teams are matched by the very name that Moodle writes" {
    worksheet '1,a,Fork & Join' '2,b,C++' '3,c,C' "4,d,O'Hare_2: <3" '5,e,Why?' '6,f,c' '7,g,Default group' \
        '8,h,Idle' '9,i,Old' >worksheet.csv
    entry 'Fork amp; Join_8' "$RIGHT" && entry C++_3 "$RIGHT" && entry C_2 "$WRONG"
    entry 'OHare 2 lt;3_20' "$RIGHT" && entry Why__21 "$WRONG" && entry 'Default group' "$RIGHT"
    entry Old-i_9 "$WRONG"
    expect right {a,b,d,g}@x && expect wrong {c,e,i}@x
    grade class --roster worksheet.csv
    outcomes_are a@x=100 b@x=100 c@x=70 d@x=100 e@x=70 f@x=missing g@x=100 h@x=missing i@x=70
}

@test "teams whose names collide are set aside, and a team's number is no participant's" {
    worksheet '1,a,A/B' '2,b,A:B' '3,c,Renamed' '4,d,' >worksheet.csv
    entry AB_30 "$RIGHT" && entry Unknown_3 "$RIGHT" && entry Other_4 "$RIGHT"
    grade class --roster worksheet.csv
    outcomes_are Moodle-3=ambiguous Moodle-4=ambiguous a@x=ambiguous b@x=ambiguous c@x=missing d@x=missing
    rm -r out && cut -d, -f1-4 worksheet.csv >no-teams.csv && expect right 30
    grade class --roster no-teams.csv
    outcomes_are 30=100 Moodle-3=ambiguous Moodle-4=ambiguous a@x=missing b@x=missing c@x=missing d@x=missing
}

@test "a team that was graded without a roster reaches no participant, by a roster or an export" {
    worksheet 1,a,Red 2,b,Blue 3,c,Green >worksheet.csv
    entry Red_2 "$RIGHT" && expect right 2
    grade class
    run -2 labkit export moodle worksheet.csv --out out --to filled.csv
    [ ! -e filled.csv ]
    rm -r class/* && entry Green_9 "$WRONG" && expect wrong c@x
    grade class --roster worksheet.csv
    outcomes_are 2=100 a@x=missing b@x=missing c@x=70
}

@test "two sections may each have a Team 1" {
    worksheet '1,a,Team 1' >a.csv && worksheet '2,b,Team 1' >b.csv
    entry 'Team 1_5' "$RIGHT" && mv class first && mkdir class && entry 'Team 1_6' "$WRONG"
    expect right a@x
    grade first --roster a.csv
    expect wrong b@x
    grade class --roster b.csv
    outcomes_are a@x=100 b@x=70
    grade first
    outcomes_are a@x=ambiguous b@x=ambiguous
}

@test "a stranger's name or file name does not lead to someone on the roster" {
    printf '%s\n' 'Username,Canvas ID' smith,4101 jones,4102 >roster.csv
    pack class/stranger_4109_900_copy_4101_901_lab.zip "$RIGHT" && expect right 4109
    grade class --roster roster.csv
    rm class/* && expect right jones x_smith
    pack class/Lab_x_smith_attempt_2026-10-30-08-00-00_a.zip "$RIGHT"
    pack class/Lab_jones_attempt_2026-10-30-08-00-00_Lab_smith_attempt_2026-10-30-09-00-00_a.zip "$RIGHT"
    grade class
    outcomes_are 4109=100 jones=100 smith=missing x_smith=100
}

@test "a stored number is not a later roster's student number, and a corrected roster is heeded" {
    pack class/one_4101_900_a.zip "$RIGHT" && expect right 4101
    grade class
    rm class/* && pack class/two_8_901_a.zip "$WRONG" && expect wrong s2
    printf '%s\n' 'Student ID,Canvas ID' 4101,7 s2,8 >roster.csv
    grade class --roster roster.csv
    outcomes_are 4101=missing Canvas-4101=100 s2=70
    rm class/* && mkdir class/4101 && printf '%s\n' 'Student ID,Canvas ID' 4101,8 s2,7 >roster.csv
    grade class --roster roster.csv
    says 's2, adder: the roster now gives this hand-in to someone else'
}

@test "Autolab: the highest version counts" {
    pack class/a_1_b@example.org_9_handin.tgz "$WRONG" && pack class/a_1_b@example.org_10_handin.tgz "$RIGHT"
    pack class/c@example.org_1_2_lab.tar "$WRONG"
    expect right a_1_b@example.org && expect wrong c@example.org
    in_each_form <<END
a_1_b@example.org,100,graded
c@example.org,70,graded
END
    says 'a download from Autolab'
}

@test "a week's labs may come in an attempt each, and each keeps its own time" {
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 1]' 'title = Y' 'labs = adder' >course.ini
    mkdir -p other/tally && cp "$KIT"/solutions/tally/*.c other/tally
    pack class/Lab_a_attempt_2026-10-29-08-00-00_a.zip "$WRONG"
    pack class/Lab_a_attempt_2026-10-30-08-00-00_a.zip "$RIGHT"
    pack class/Lab_a_attempt_2026-10-31-08-00-00_a.zip other
    expect right a
    run -0 labkit grade class --week 1 --course course.ini --out out
    never_says 'building the tests'
    rows_are <<<'a,100,graded'
    record_has a '.handed_in == "2026-10-30 08:00:00" and .notes == ["the latest of several attempts was taken"]'
}

@test "Blackboard's names and receipts read the same in any language" {
    for word in Versuch tentative 尝试; do
        rm -rf out class/* && expect right a_b
        pack "class/Lab_a_b_${word}_2026-10-30-08-00-00_a.zip" "$WRONG"
        pack "class/Lab_a_b_${word}_2026-10-31-08-00-00_a.zip" "$RIGHT"
        printf 'Nom : Given Surname (a_b)\r\n' >"class/Lab_a_b_${word}_2026-10-31-08-00-00.txt"
        grade class
        rows_are <<<'a_b,100,graded,Given Surname'
        record_has a_b '.handed_in == "2026-10-31 08:00:00"'
    done
}

@test "a worksheet in any language is a roster, with its times" {
    entry 'Zoé Un_71' "$RIGHT" && expect right z@x
    for time in 'mardi 3 novembre 2026, 09:05' 'martes, 3 de noviembre de 2026, 09:05' \
        'tiistaina 3. marraskuuta 2026, 09.05' 'terça-feira, 3 nov. 2026, 09:05' '2026年11月3日 星期二 09:05' \
        '2026年 11月 3日(火曜日) 09:05' 'вторник, 3 ноября 2026, 09:05' 'wtorek, 3 listopada 2026, 9:05 AM'; do
        printf '%s\n' 'Identifiant;Nom;Compte;Courriel;Statut;Note;Maximum;Modifiable;Remis;Noté;Avis' \
            "Deltagare71;Zoé Un;zun;z@x;Remis;;20,00;Oui;$time;-;" 'Deltagare72;Deux;de;d@x;Rien;;20,00;Oui;-;-;' >worksheet.csv
        rm -rf out/rosters && expect right z@x
        grade class --roster worksheet.csv
        outcomes_are d@x=missing z@x=100
        record_has z@x '.handed_in == "2026-11-03 09:05" and any(.keys[]; . == "other:zun")'
    done
    sed -i 's/wtorek/subota/; 1s/.*/Identifier;Name;Compte;Email;Status;Grade;Most;Open;Last modified (submission);Graded/' worksheet.csv
    grade class --roster worksheet.csv
    record_has z@x '.handed_in | startswith("subota")'
    outcomes_are d@x=missing z@x=100
}

@test "a translated worksheet's teams are found beside its dates, marker and workflow" {
    entry Rot_72 "$RIGHT" && expect right a@x
    cat >worksheet.csv <<END
ID,Name,E-Mail,Status,Fällig,Gruppe,Bewerter,Bewertung,Bestwertung,Stand,Änderbar,Abgabe,Text,Bewertet
Teilnehmer/in71,Eins,a@x,Abgegeben,,Rot,Tutor,,"100,00",Offen,Ja,"Freitag, 30. Oktober 2026, 21:05",Hallo,-
Teilnehmer/in72,Zwei,b@x,Nichts,"Montag, 2. November 2026, 09:00",Blau,,"5,00","100,00",Offen,Ja,-,,-
END
    grade class --roster worksheet.csv
    outcomes_are a@x=100 b@x=missing
    record_has a@x '.handed_in == "2026-10-30 21:05"'
}

@test "a zip's names are read in code page 437, whether or not it calls them UTF-8" {
    mkdir wrap && cp -R "$RIGHT" wrap/Üb && cp -R "$RIGHT" wrap/plain
    pack legacy.zip wrap --options zip:hdrcharset=CP437
    mv wrap/Üb wrap/é && pack flagged.zip wrap --options zip:hdrcharset=UTF-8,zip:compression=store
    LC_ALL=C sed -i 's,\xc3\xa9/,\x9ab/,g' flagged.zip
    for archive in legacy.zip flagged.zip; do
        expect right Üb plain
        grade "$archive"
        outcomes_are plain=100 Üb=100
    done
    rm -r out wrap/plain && pack class/a.zip wrap --options zip:hdrcharset=UTF-8,zip:compression=store
    LC_ALL=C sed -i 's,\xc3\xa9/,\x9ab/,g' class/a.zip
    expect right a
    grade class
    record_has a '.files == ["a.zip/Üb/add.c", "a.zip/Üb/twice.c"]'
}
