# Shared by the .bats files of the cuda checker.

# Nothing here changes the kit, so other files may share the checker's cache.
# shellcheck disable=SC2034 # for labkit
KIT=$ROOT
export XDG_CACHE_HOME=${XDG_CACHE_HOME:-$BATS_FILE_TMPDIR/cache}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

# judge_cases FILE: builds it once, and runs each case. It is here, or else in cuda/. One file
# has a warning on purpose.
judge_cases() {
    local file=$BATS_TEST_DIRNAME/cuda/$1
    [ ! -f "$1" ] || file=$1
    KEEP_AS=program run -0 labkit check cuda "$file"
    [ "$1" = language.cu ] || never_says warning
    judge_each "$file" ./program
}

# rejected CODE WORDS...: a file with that code, from its line 2, cannot be checked.
rejected() {
    printf 'int main() {}\n%s\n' "$1" >own.cu
    shift
    run -2 labkit check cuda own.cu
    for words; do
        says "$words"
    done
    never_says labkit_
    never_says labkit::
}
