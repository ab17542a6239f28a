#!/usr/bin/env bats
# How labkit grade finds a lab's files in folders and archives.

load ../support/helpers
load ../support/intake

@test "a folder or any kind of archive for each student, in a folder or a zip" {
    for ending in zip tar tar.gz tgz tar.bz2 tar.xz tar.zst 7z; do
        pack "class/s-${ending/./-}.$ending" "$RIGHT"
        expect right "s-${ending/./-}"
    done
    cp -R "$WRONG" class/élève && expect wrong élève
    mkdir class/empty class/__MACOSX
    touch class/.DS_Store class/Thumbs.db
    in_each_form <<END
empty,,no hand-in: the folder holds none of add.c twice.c
$(printf 's-%s,100,graded\n' 7z tar tar-bz2 tar-gz tar-xz tar-zst tgz zip)
élève,70,graded
END
}

@test "a class's tar may be wrapped twice, and hold hard links" {
    mkdir -p course/lab && cp -R "$RIGHT" course/lab/s001 && cp -Rl course/lab/s001 course/lab/s002
    tar -czf class.tar.gz course
    expect right s001 s002
    grade class.tar.gz
    printf '%s,100,graded\n' s001 s002 | rows_are
}

@test "archive shape: litter, a week's folder and an archive in an archive, with each repair listed" {
    mkdir -p 'mac/lab2 final' 'mac/__MACOSX/lab2 final' week/labs/adder nested
    cp "$RIGHT/add.c" 'mac/lab2 final/Add.C' && cp "$RIGHT/twice.c" 'mac/lab2 final/twice (1).c.txt'
    echo litter | tee 'mac/__MACOSX/lab2 final/._Add.C' >mac/.DS_Store
    cp "$RIGHT"/* week/labs/adder && cp -R "$WRONG" week/labs/adder/build && cp -R "$WRONG" week/labs/tally
    pack nested/inner.tar.gz "$RIGHT"
    for student in mac week nested; do
        pack "class/$student.zip" "$student"
    done
    expect right mac week nested
    grade class
    printf '%s,100,graded\n' mac nested week | rows_are
    noted mac 'lab2 final/Add.C was taken as add.c'
    noted mac 'twice (1).c.txt was taken as twice.c'
    noted mac 'left out: __MACOSX/'
    noted week 'left out: build/'
    noted nested 'inner.tar.gz, an archive within an archive, was unpacked'
}

@test "two candidates that differ are both shown, and two that agree are one" {
    mkdir class/{differ,agree}
    cp -R "$WRONG" class/differ/old && cp -R "$RIGHT" class/differ/new
    cp -R "$RIGHT" class/agree/old && cp -R "$RIGHT" class/agree/new && sed -i 's/$/\r/' class/agree/old/*
    cp -R "$RIGHT" class/repeat && cp "$WRONG/add.c" class/repeat/add-1.c
    cp -R "$RIGHT" class/twice && pack class/twice.zip "$WRONG"
    expect right agree
    grade class
    says 'differ, adder: ambiguous: new/add.c and old/add.c differ'
    rows_are <<END
agree,100,graded
differ,,"ambiguous: new/add.c and old/add.c differ; remove one"
repeat,,"ambiguous: add-1.c and add.c differ; remove one"
twice,,"ambiguous: add.c and twice.zip/add.c differ; remove one"
END
}

@test "encoding: one source saved in four ways is one source, and the original is kept" {
    for student in wide unmarked marked latin; do
        cp -R "$RIGHT" "class/$student"
        echo 'Très bien' >"class/$student/answers.md"
    done
    iconv -t UTF-16 "$RIGHT/add.c" >class/wide/add.c
    iconv -t UTF-16LE "$RIGHT/add.c" >class/unmarked/add.c
    sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' class/marked/add.c
    printf 'Tr\xe8s bien\n' >class/latin/answers.md
    expect right wide unmarked marked latin
    grade class
    for student in wide unmarked marked; do
        cmp "$RIGHT/add.c" out/handins/adder/"$student"/*/add.c
        cmp "class/$student/add.c" out/handins/adder/"$student"/*/original/add.c
    done
    cmp class/wide/answers.md out/handins/adder/latin/*/answers.md
    noted wide 'add.c was converted from UTF-16; the original is kept'
    noted latin 'answers.md was converted from Latin-1'
}

@test "supplied files that were edited are not taken, and the record says so" {
    cp -R "$WRONG" class/edited && cp -R "$LAB_DIR"/{Makefile,adder.h,tests} class/edited
    cp -R class/edited class/untouched
    echo '/* Mine. */' | tee -a class/edited/{adder.h,tests/add.c} >class/edited/Makefile
    expect wrong edited untouched
    grade class
    noted edited "the kit's own Makefile, adder.h, tests/add.c took the place of the hand-in's"
    record_has untouched '.notes == []'
    [ "$(cd out/handins/adder/edited/* && echo *)" = 'add.c twice.c' ]
}

@test "a week's archive serves each lab, even one whose file is named like a repeat of another" {
    cp -R "$LAB_DIR" "$KIT/labs/pair" && cp -R "$RIGHT" "$KIT/solutions/pair"
    sed -i 's/adder/pair/; s/twice.c/add-2.c/' "$KIT/labs/pair/Makefile"
    ln -sfn ../../solutions/pair "$KIT/labs/pair/solution"
    for folder in labs solutions; do
        mv "$KIT/$folder/pair/"{twice,add-2}.c
    done
    printf '[course]\nformat=1\nname=X\n[week 1]\ntitle=Y\nlabs=adder pair\n' >course.ini
    mkdir -p week/'Lab 3' && cp -R "$RIGHT" week/adder && cp -R "$WRONG" week/pair && mv week/pair/{twice,add-2}.c
    for folder in adder pair 'Lab 3'; do
        echo "$folder" >"week/$folder/answers.md"
    done
    pack class/s001.zip week
    expect right s001
    run -0 labkit grade class --week 1 --course course.ini --out out --allow-weak-isolation
    printf '%s\n' s001,100,graded s001,pair,70,100,graded | rows_are
    [ "$(cat out/handins/{adder,pair}/s001/*/answers.md)" = $'adder\npair' ]
}

@test "clones lose their prefix, and nothing is left of a run without it" {
    cp -R "$RIGHT" class/lab1-login1 && cp -R "$WRONG" class/lab1-login1/.git
    cp -R "$WRONG" class/lab10-login1
    printf '%s\n' github_username,roster_identifier,submission_timestamp 'login1,s001,2026-10-31 21:00:00 UTC' >roster.csv
    expect right s001
    for prefix in lab1 lab1-; do
        grade class --prefix "$prefix" --roster roster.csv
        says 'left out lab10-login1, which lacks the prefix'
        rows_are <<<s001,100,graded
    done
    record_has s001 '.handed_in == "2026-10-31 21:00:00 +00:00"'
    run -2 labkit grade class --lab adder --out out --prefix lab2
    says 'holds no hand-in with that prefix'

    rm -r out class/lab10-login1 && expect right lab1-login1
    grade class
    expect right login1
    grade class --prefix lab1
    rows_are <<<login1,100,graded
}

@test "--student takes one new hand-in, shows the move, and keeps the earlier one" {
    cp -R "$WRONG" class/s001 && cp -R "$WRONG" class/s002 && expect wrong s001 s002
    printf '%s\n' id,login s001,login1 s002,login2 >roster.csv
    grade class --roster roster.csv
    cp "$RIGHT/add.c" class/s001 && cp "$RIGHT/add.c" class/s002
    run -0 labkit grade class --lab adder --out out --student LOGIN2 --allow-weak-isolation
    says 's002: 70 -> 100'
    printf '%s\n' s001,70,graded s002,100,graded | rows_are
    [ "$(cat out/handins/adder/s002/*/add.c | wc -c)" -eq "$(cat "$RIGHT/add.c" "$WRONG/add.c" | wc -c)" ]
    run -2 labkit grade class --lab adder --out out --student s003
    says '--student s003: there is no hand-in of theirs'
}

@test "a hand-in over a limit is refused, and the rest are graded" {
    mkdir -p large wide "class/deep/$(printf 'a/%.0s' {1..33})" class/plots
    truncate -s 513M large/data && tar -Sczf class/large.tar.gz large
    awk 'BEGIN { print "#mtree"; for (i = 0; i <= 100000; i++) print "./" i " type=dir" }' >wide/list
    bsdtar -czf class/wide.tar.gz @wide/list
    truncate -s 4M class/plots/{1..7}.svg
    pack 1.zip "$RIGHT"
    for depth in 2 3 4 5; do
        bsdtar -a -cf "$depth.zip" "$((depth - 1)).zip"
    done
    mv 4.zip 5.zip class && expect right 4
    grade class
    rows_are <<END
4,100,graded
5,,too large: over 4 archives within one another
deep,,too large: over 32 folders deep
large,,too large: over 512 MiB when unpacked
plots,,too large: over 24 MiB of sources and plots
wide,,too large: over 100000 files
END
}

@test "paths that climb, absolute paths and links write and read nothing outside" {
    mkdir outside linked scratch
    pack class/climbs.tar "$RIGHT" -P -s ',^,../../../../outside/,'
    pack class/absolute.tar "$RIGHT" -P -s ",^,$PWD/outside/,"
    ln -s "$PWD/outside" linked/way && pack class/through.tar linked
    bsdtar -rf class/through.tar -s ',^,way/,' -C "$RIGHT" add.c twice.c
    ln -s "$RIGHT"/* linked && pack class/points.zip linked && cp -R linked class/on-disk
    expect right climbs absolute through
    pack class.zip class
    before=$(find . "$KIT" -path ./out -prune -o -print)
    for form in class class.zip; do
        TMPDIR=$PWD/scratch grade "$form"
        [ "$(find . "$KIT" -path ./out -prune -o -print)" = "$before" ]
        [ -z "$(find out -type l)" ]
        for student in points on-disk; do
            record_has "$student" '.problem | startswith("no hand-in")'
            noted "$student" 'add.c is not a plain file'
        done
    done
    pack climbs.tar class -P -s ',^,../,'
    run -2 labkit grade climbs.tar --lab adder --out out
    says 'has paths that start with ../'
}

@test "a damaged or encrypted archive gets no score, and a download in that state is refused" {
    secret=(--options zip:encryption=traditional --passphrase word)
    pack class/locked.zip "$RIGHT" "${secret[@]}"
    pack whole.tar.gz "$RIGHT" && head -c 100 whole.tar.gz >class/cut.tar.gz
    pack class/altered.zip "$RIGHT" --options zip:compression=store
    LC_ALL=C sed -i 's/left + right/left - right/' class/altered.zip
    cp -R "$RIGHT" class/spare && cp class/cut.tar.gz class/spare && expect right spare
    grade class
    record_has locked '.problem == "unreadable: locked.zip/add.c: it needs a password"'
    record_has cut '.problem | startswith("unreadable: cut.tar.gz")'
    record_has altered '.problem | test("^unreadable: altered.zip/add.c: .*CRC")'
    noted spare 'every source was found, but this could not be read: cut.tar.gz'

    cp out/grades.csv before
    pack locked.zip class "${secret[@]}"
    run -2 labkit grade locked.zip --lab adder --out out
    says 'locked.zip needs a password'
    pack whole.zip class && head -c 700 whole.zip >cut.zip
    run -2 labkit grade cut.zip --lab adder --out out
    says 'nor an archive that can be read to its end'
    cmp before out/grades.csv
}
