#!/usr/bin/env bats
# make refresh-mistakes, on three mistakes of the tiny lab.
# shellcheck disable=SC2154 # bats sets output

load ../support/helpers

REFERENCE=solutions/adder/add.c
MISTAKES=solutions/adder/mistakes

# mistake NAME SED-SCRIPT [HEADER LINE]...
mistake() {
    {
        printf '%s\n' 'Thought: The total is easy.' 'Caught-by: add_small' "${@:3}" ''
        sed "$2" "$REFERENCE" | diff -U1 --label a/add.c --label b/add.c "$REFERENCE" - || true
    } >"$MISTAKES/$1.patch"
}

commit() {
    git add "$REFERENCE" "$MISTAKES" labs/adder/adder.h
    git -c user.name=test -c user.email=test@example.org -c commit.gpgsign=false commit -qm change
}

refresh() {
    LAB=adder sh autograder/tools/refresh-mistakes.sh
}

# is_edit NAME SED-SCRIPT: the patch makes exactly that edit to today's reference.
is_edit() {
    patch -s --fuzz=0 -o - "$REFERENCE" "$MISTAKES/$1.patch" | diff - <(sed "$2" "$REFERENCE")
}

setup_file() {
    copy_kit
}

setup() {
    cd "$KIT" || return
    export GIT_CEILING_DIRECTORIES=$BATS_FILE_TMPDIR
    rm -rf .git "$MISTAKES" && mkdir "$MISTAKES"
    cat >"$REFERENCE" <<'END'
#include "adder.h"

long add(long left, long right)
{
    long total = 0;
    if (left == 0)
        return right;

    /* The total grows in two steps. */
    total += left;
    total += right;
    return total;
}
END
    mistake changes 's/total += right/total -= right/' 'Race: total -=' 'Says: total'\''s wrong'
    # The context of these two does not hold `total`, so they still apply when it is renamed.
    mistake adds '/return right/a total++;'
    mistake far '/return right/a left++;'
    git init -q
    commit
}

@test "a rename reaches the lines that a mistake changes, adds or quotes, and no other patch is touched" {
    sed -i 's/\btotal\b/sum/' "$REFERENCE"
    run -0 refresh
    is_edit changes 's/sum += right/sum -= right/'
    is_edit adds '/return right/a sum++;'
    diff <(sed 5q "$MISTAKES/changes.patch") <(printf '%s\n' 'Thought: The total is easy.' \
        'Caught-by: add_small' 'Race: sum -=' "Says: total's wrong" '')
    git diff --quiet "$MISTAKES/far.patch"
    never_says far.patch

    run -0 refresh
    never_says Rebased
}

@test "the base is found behind later commits, and a rename may come with a new layout and other edits" {
    mistake drops '/total += right/d'
    commit
    sed -i 's/\btotal\b/sum/; s/ += right/ +=\n        right/' "$REFERENCE"
    commit
    sed -i 's/return sum/return (long)sum/' "$REFERENCE"
    commit
    run -0 refresh
    is_edit changes 's/sum +=$/sum -=/'
    is_edit drops '/sum +=$/,+1d'
}

@test "a patch that conflicts, or would not build, is named and left as it was" {
    sed -i 's/total += right/total = total + right/' "$REFERENCE"
    run -1 refresh
    says "Cannot rebase $MISTAKES/changes.patch, so it is unchanged: it conflicts"
    git diff --quiet "$MISTAKES"

    git checkout -q "$REFERENCE"
    sed -i 's/^    long total = 0;/    long total = 0, spare = 0;/; s/return total/return total + spare/' "$REFERENCE"
    mistake spare '/total += left/a spare = 1;'
    commit
    sed -i 's/, spare = 0//; s/ + spare//; s/total += left/total = left/' "$REFERENCE"
    run -1 refresh
    says "Cannot rebase $MISTAKES/spare.patch, so it is unchanged: once merged, it does not build"
    git diff --quiet "$MISTAKES/spare.patch"
}

@test "a patch with no base in git is named, and the others are still rebased" {
    sed -i 's/total += left/total += never/' "$MISTAKES/changes.patch"
    cp "$MISTAKES/changes.patch" "$BATS_TEST_TMPDIR"
    sed -i 's/\btotal\b/sum/' "$REFERENCE"
    run -1 refresh
    says 'changes.patch, so it is unchanged: it applies to no version of the reference in git'
    cmp "$MISTAKES/changes.patch" "$BATS_TEST_TMPDIR/changes.patch"
    is_edit adds '/return right/a sum++;'
}

@test "it needs a lab and a git checkout" {
    LAB='' run -2 sh autograder/tools/refresh-mistakes.sh
    says 'Name the lab'
    LAB=absent run -2 sh autograder/tools/refresh-mistakes.sh
    says 'there is no such folder in labs/'
    rm -rf .git
    run -2 refresh
    says 'not a git checkout'
}
