#!/usr/bin/env bats
# The cuda-bicliques lab's reader of KONECT's edge lists.

load ../support/helpers

READER=$BATS_FILE_TMPDIR/reader

setup_file() {
    local sanitizers
    export ASAN_OPTIONS=exitcode=99:detect_leaks=0 UBSAN_OPTIONS=exitcode=99
    # Some containers and kernels let no sanitized program run.
    for sanitizers in -fsanitize=address,undefined -fno-sanitize=all; do
        cc -std=c11 -D_GNU_SOURCE -O1 "$sanitizers" -fno-sanitize-recover=all -I"$ROOT/common" \
            -I"$ROOT/labs/cuda-bicliques" "$ROOT/labs/cuda-bicliques/bench/konect.c" \
            "$ROOT/solutions/cuda-bicliques/reader/konect_test.c" -o "$READER" &&
            [[ $(timeout 60 "$READER" /dev/null 2>&1) == 1:* ]] && break
    done
}

# gives STATUS TEXT START: what the reader prints for TEXT has that start.
gives() {
    printf '%b' "$2" >"$BATS_TEST_TMPDIR/out.graph"
    run "-$1" "$READER" "$BATS_TEST_TMPDIR/out.graph"
    [[ $output == "$3"* ]] || {
        printf 'expected: %s\ngot: %s\n' "$3" "$output"
        return 1
    }
}

@test "konect: seeded texts are read in any layout, and refused at the right line" {
    run -0 "$READER"
}

@test "konect: headings, further columns and repeats are read as published" {
    gives 0 '% bip unweighted\n% 3 2 2\n1 1 \n1 2 \n1 1 \n' '3 promised: 1-1 1-2 1-1'
    gives 0 '% bip weighted\r\n2\t1\t4.5\t1262304000\r\n0\t1048575\t-1\t0' '-1 promised: 2-1 0-1048575'
}

@test "konect: other kinds of graph and of file are named for what they are" {
    gives 1 '% sym unweighted\n1 2\n' '1: the graph is "sym"'
    gives 1 '\n%asym positive\n1 2\n' '2: the graph is "asym"'
    gives 1 '% bip dynamic\n1 2 -1 5\n' '1: the graph is "dynamic"'
    gives 1 '%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 1\n' '1: this is a Matrix Market'
    gives 1 'BZh91AY&SY\0\x01' '1: this is compressed'
    gives 1 '\x1f\x8b\x08\0' '1: this is compressed'
    gives 1 '\xff\xfe1\0 \0' '1: a zero byte'
    gives 1 '% bip unweighted' '1: the file ends without any edge'
    run -1 "$READER" "$BATS_TEST_TMPDIR"
    says '1: cannot read it: Is a directory'
}

@test "konect: a faulty edge is refused with its line and cause" {
    gives 1 '1 1\r\n2\r\n' '2: the right vertex is missing'
    gives 1 'user item\n' '1: the left vertex is "user"'
    gives 1 '1 1\n1,2\n' '2: the left vertex is "1,2"'
    gives 1 '1\xc2\xa02\n' '1: the left vertex has the byte 0xc2'
}

@test "konect: each limit is met exactly" {
    gives 1 '1 1048576\n' '1: the right vertex is 1048576, and the limit is 1048575'
    gives 1 '18446744073709551617 1\n' '1: the left vertex is 18446744073709551617, and'
    gives 0 "$(printf '%4096s' '1 2')\n" '-1 promised: 1-2'
    gives 1 "$(printf '%4097s' '1 2')\n" '1: the line is longer than 4096'
    run -1 "$READER" <(yes '1 1' | head -n 16777217)
    says '16777217: there are more than 16777216 edges'
}
