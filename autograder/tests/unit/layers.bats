#!/usr/bin/env bats
# The tools that read the source tree: the lint of dependencies, and the compilation database.

load ../support/helpers

setup() {
    mkdir -p "$BATS_TEST_TMPDIR"/{autograder,common,labs,solutions}
    cd "$BATS_TEST_TMPDIR" || return
    cp -R "$ROOT/autograder/tools" autograder
}

# includes FILE HEADER: the file includes that header of autograder/.
includes() {
    install -D /dev/null "autograder/$2"
    mkdir -p "${1%/*}"
    echo "#include \"$2\"" >>"$1"
}

@test "an include that points the wrong way is named" {
    includes autograder/grader/a/b.c lib/text.h
    includes labs/x/tests/a.c checkers/threads/schedules.h
    includes autograder/checkers/new/a.c checkers/core/fault.h
    run -0 sh autograder/tools/lint-layers.sh
    includes autograder/grader/a/b.c runner/pool.h
    includes autograder/checkers/core/fault.c checkers/mpi/ranks.h
    includes labs/x/tests/a.c lib/text.h
    echo '#include "../runner/pool.h"' >autograder/lib/text.c
    run -1 sh autograder/tools/lint-layers.sh
    says 'grader may not depend on runner'
    says 'checkers/core may not depend on checkers/mpi'
    says 'labs may not depend on lib'
    says 'lib may not depend on runner'
}

@test "a cycle of modules, or of folders, is named" {
    includes autograder/grader/run/a.c grader/marks/b.h
    includes autograder/grader/marks/c.c grader/run/d.h
    run -1 sh autograder/tools/lint-layers.sh
    says autograder/grader/marks
    rm -r autograder/grader
    includes autograder/lib/a.c lib/b.h
    includes autograder/lib/b.c lib/a.h
    run -1 sh autograder/tools/lint-layers.sh
    says autograder/lib/b
}

@test "a command of the compilation database compiles its file" {
    cd "$ROOT"
    sh autograder/tools/compile-commands.sh >"$BATS_TEST_TMPDIR/commands.json"
    for file in autograder/lib/text.c solutions/mpi-deadlock/ring.c; do
        mapfile -t command < <(jq -r --arg file $file '.[] | select(.file == $file) | .arguments[]' \
            "$BATS_TEST_TMPDIR/commands.json")
        [ "${#command[@]}" -gt 0 ]
        "${command[@]}" -Werror -fsyntax-only
    done
}
