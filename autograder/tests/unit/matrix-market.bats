#!/usr/bin/env bats
# The sparse-spmv lab's Matrix Market reader, under ASan and UBSan, and make bench MATRIX=file.

load ../support/helpers

PRINT=$BATS_FILE_TMPDIR/print
BANNER='%%MatrixMarket matrix coordinate'
REAL="$BANNER real general\n"
PLAIN="${REAL}2 3 2\n1 3 7.5\n2 1 -6\n"
PLAIN_READ='2x3 0,2=7.5 1,0=-6'

build_print() {
    cc -std=c11 -D_GNU_SOURCE -g "$@" -I"$ROOT/labs/sparse-spmv" "$ROOT/labs/sparse-spmv/bench/matrix_market.c" \
        "$ROOT/solutions/sparse-spmv/reader/print.c" -lm -o "$PRINT"
}

# Some containers and kernels let no sanitized program run.
setup_file() {
    export ASAN_OPTIONS=exitcode=99:detect_leaks=0 UBSAN_OPTIONS=exitcode=99
    if ! build_print -fsanitize=address,undefined -fno-sanitize-recover=all ||
        [[ $(timeout 60 "$PRINT" 2>&1) != *'give one file' ]]; then
        echo '# The sanitizers do not work here, so the reader is tested without them.' >&3
        build_print
    fi
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# gives STATUS PATTERN: for the file m.mtx.
gives() {
    local ended=0 said
    said=$("$PRINT" m.mtx 2>&1) || ended=$?
    # shellcheck disable=SC2053 # it is a pattern
    [[ $ended == "$1" && $said == $2 ]] || {
        printf 'expected status %s and: %s\ngot status %s and: %s\n' "$1" "$2" "$ended" "$said"
        return 1
    }
}

# reads TEXT RESULT
reads() {
    printf '%b' "$1" >m.mtx
    gives 0 "$2"
}

# refuses TEXT LINE CAUSE
refuses() {
    printf '%b' "$1" >m.mtx
    gives 1 "m.mtx:$2: *$3*"
}

@test "matrix market: every field is read, and repeats and zeros are kept" {
    reads "$PLAIN" "$PLAIN_READ"
    reads "$BANNER double general\n1 1 3\n1 1 .5\n1 1 +2.\n1 1 0\n" '1x1 0,0=0.5 0,0=2 0,0=0'
    reads "$BANNER integer general\n2 2 1\n02 +1 -30000000000\n" '2x2 1,0=-30000000000'
    reads "$BANNER pattern general\n2 2 2\n2 1\n1 2\n" '2x2 1,0=1 0,1=1'
    reads "${REAL}0 0 0\n" 0x0
    reads "${REAL}2147483646 1 1\n2147483646 1 4\n" '2147483646x1 2147483645,0=4'
}

@test "matrix market: a symmetry adds the other triangle, but not the diagonal again" {
    reads "$BANNER real symmetric\n2 2 2\n1 1 4\n2 1 5\n" '2x2 0,0=4 1,0=5 0,1=5'
    reads "$BANNER real hermitian\n2 2 1\n1 2 5\n" '2x2 0,1=5 1,0=5'
    reads "$BANNER pattern symmetric\n2 2 1\n2 1\n" '2x2 1,0=1 0,1=1'
    reads "$BANNER integer skew-symmetric\n2 2 2\n2 1 5\n2 2 0\n" '2x2 1,0=5 0,1=-5 1,1=0'
    refuses "$BANNER real symmetric\n2 2 2\n2 1 5\n1 2 5\n" 4 'line 3 lie on opposite sides'
    refuses "$BANNER real skew-symmetric\n2 2 1\n1 1 5\n" 3 'only zeros on its diagonal'
    refuses "$BANNER real symmetric\n2 3 0\n" 2 'square, but this is 2 by 3'
    refuses "$BANNER pattern skew-symmetric\n2 2 0\n" 1 'no signs'
}

@test "matrix market: comments, spacing, case, line endings and a byte-order mark change nothing" {
    reads "\n$REAL%\n\n% caf\xc3\xa9 \xe9\n  2\t3  2 \n \n1 3 7.5 % why\n%\n2 1 -6\n\n% end" "$PLAIN_READ"
    reads "$REAL%$(printf '%9000s' long)\n2 3 2\n1 3 7.5\n2 1 -6" "$PLAIN_READ"
    reads '%%MATRIXMARKET Matrix COORDINATE Real GENERAL\n2 3 2\n1 3 .75E1\n2 1 -6\n' "$PLAIN_READ"
    reads "${PLAIN#%}" "$PLAIN_READ"
    reads "\xef\xbb\xbf${PLAIN//\\n/\\r\\n}" "$PLAIN_READ"
    reads "${PLAIN//\\n/\\r}" "$PLAIN_READ"
}

@test "matrix market: Fortran's exponents are read" {
    reads "${REAL}1 1 6\n1 1 1.5D+03\n1 1 -.5d-1\n1 1 2Q2\n1 1 1.5+103\n1 1 -1.5-103\n1 1 0.25E 02\n" \
        '1x1 0,0=1500 0,0=-0.05 0,0=200 0,0=1.5e+103 0,0=-1.5e-103 0,0=25'
}

@test "matrix market: a long file with CRLF is read whole, and its lines are counted rightly" {
    { printf '%b' "${REAL}5000 1 5000\n" && seq -f '%g 1 2' 5000; } | sed 's/$/\r/' >m.mtx
    gives 0 "5000x1$(seq -f ' %g,0=2' 0 4999 | tr -d '\n')"
    echo '1 1 1' >>m.mtx
    gives 1 'm.mtx:5003: too many entries: line 2 promises only 5000'
}

@test "matrix market: a banner that is missing, or for something else, is refused" {
    refuses '' 1 empty
    refuses '2 2 1\n1 1 1\n' 1 'not a Matrix Market file'
    refuses '<!DOCTYPE html>\n' 1 'not a Matrix Market file'
    refuses "$BANNER real\n" 1 'expected a banner like'
    refuses "$BANNER real general and more\n" 1 'expected a banner like'
    refuses "$BANNER complex hermitian\n" 1 'is complex'
    refuses "$BANNER float general\n" 1 'field is "float"'
    refuses "$BANNER real upper\n" 1 'symmetry is "upper"'
    refuses "${REAL/coordinate/array}" 1 'dense array'
    refuses "${REAL/coordinate/csr}" 1 'format is "csr"'
    refuses "${REAL/ matrix/ vector}" 1 'holds a "vector"'
}

@test "matrix market: sizes that are missing, too large or untrue are refused" {
    refuses "$REAL% nothing\n" 2 'ends before the line with its sizes'
    refuses "${REAL}2 2\n" 2 'expected 3 numbers (rows, columns, entries), found 2'
    refuses "${REAL}-2 2 0\n" 2 'rows is -2, outside'
    refuses "${REAL}2147483647 2 0\n" 2 'rows is 2147483647, outside'
    refuses "${REAL}2 4294967298 0\n" 2 'columns is 4294967298, outside'
    refuses "${REAL}2 2 18446744073709551617\n" 2 'entries is 18446744073709551617, outside'
    refuses "${REAL}2 2 2000000000\n1 1 1\n" 3 'too few entries: line 2 promises 2000000000*after 1'
    refuses "${PLAIN}\n1 1 1" 6 'too many entries'
}

@test "matrix market: a faulty entry is refused with its line" {
    local start="${REAL}2 3 1\n" value
    refuses "${start}3 1 1\n" 3 'row is 3, outside 1 to 2'
    refuses "${start}1 4 1\n" 3 'column is 4, outside 1 to 3'
    refuses "${start}0 1 1\n" 3 'counts from 1'
    refuses "${start}1.5 1 1\n" 3 'row is "1.5"'
    refuses "${start}1 1\n" 3 'found 2'
    refuses "${start}1 1 2 3\n" 3 'found 4'
    for value in 1,5 1e - 1.2.3 1-2 1.5-2 d5; do
        refuses "${start}1 1 $value\n" 3 "\"$value\" is not a number"
    done
    for value in nan -inf 1d999; do
        refuses "${start}1 1 $value\n" 3 'not a finite double'
    done
    refuses "${start}1 1 \xe2\x88\x925\n" 3 'byte 0xe2, in column 5'
    refuses "${start}1 1 5\x006\n" 3 'zero byte'
    reads "${start}1 1 $(printf '%01020d' 5)\n" '2x3 0,0=5'
    refuses "${start}1 1 $(printf '%01021d' 5)\n" 3 'longer than 1024'
    refuses "$BANNER integer general\n1 1 1\n1 1 2.5\n" 3 'banner says integer'
    refuses "$BANNER pattern general\n1 1 1\n1 1 2\n" 3 'in a pattern, found 3'
}

@test "matrix market: archives, UTF-16 and a folder are named for what they are" {
    printf '%b' "$PLAIN" >plain
    gzip <plain >m.mtx
    gives 1 'm.mtx:1: *gzip*'
    tar -cf m.mtx plain
    gives 1 'm.mtx:1: *tar archive*'
    iconv -t UTF-16 plain >m.mtx
    gives 1 'm.mtx:1: this is UTF-16*'
    iconv -t UTF-16BE plain >m.mtx
    gives 1 'm.mtx:1: *UTF-16*'
    refuses 'BZh91AY' 1 bzip2
    refuses '\xfd7zXZ\x00' 1 xz
    refuses '\x28\xb5\x2f\xfd' 1 zstd
    refuses 'PK\x03\x04' 1 'zip archive'
    refuses 'MATLAB 5.0 MAT-file' 1 MATLAB
    rm m.mtx && mkdir m.mtx
    gives 1 'm.mtx:1: cannot read it: Is a directory'
}

@test "matrix market: make bench takes a path as it is typed, from the lab's folder" {
    copy_kit
    LAB_DIR=$KIT/labs/sparse-spmv
    # shellcheck disable=SC2016 # nothing may expand it
    local name='my $(HOME) "own"; `matrix` it'\''s.mtx'
    printf '%b' "$BANNER real symmetric\n3 3 3\n1 1 4\n3 1 .1\n3 1 .2\n" >"$LAB_DIR/$name"
    export OMP_NUM_THREADS=1
    run -0 lab_make bench FROM=solution MATRIX="$name"
    says "$name: 3 by 3, with 3 non-zeros."
    [ "$(wc -l <"$LAB_DIR/plots/file.csv")" -eq 6 ]
    [ -s "$LAB_DIR/plots/file.svg" ]

    printf '%b' "${REAL}2 2 1\n3 1 1\n" >m.mtx
    run -2 lab_make bench FROM=solution MATRIX="$PWD/m.mtx"
    says "$PWD/m.mtx:3: the row is 3"
    run -2 lab_make bench FROM=solution MATRIX=m.mtx
    says "cannot open m.mtx, starting from the lab's folder"
    run -0 lab_make manifest
    says 'ship labs/sparse-spmv/bench/matrix_market.c'
}
