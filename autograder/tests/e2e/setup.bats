#!/usr/bin/env bats
# Which MPI set-up installs, and which is the default afterwards. apt-get and update-alternatives are
# stand-ins: as on Debian, an alternative that nobody has set goes to Open MPI once that is there.
# shellcheck disable=SC2016 # for the stand-ins to expand

load ../support/helpers
load ../support/classes

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    export STATE=$PWD/state OS_RELEASE=$PWD/os-release SETUP=
    mkdir "$STATE"
    echo VERSION_CODENAME=bookworm >"$OS_RELEASE"
    FAKES=$(path_without apt-get sudo update-alternatives mpiexec.mpich mpiexec.openmpi valgrind g++ gnuplot jq)
    fake sudo '"$@"'
    fake apt-get 'echo "apt-get $*"
        case $* in *" mpich"*) touch "$STATE/mpich" ;; esac
        case $* in *openmpi-bin*) touch "$STATE/openmpi" ;; esac
        [ "$1" = update ] || exit "${APT_STATUS:-0}"'
    fake update-alternatives 'cd "$STATE"
        case $1 in
        --set) echo "$3" >"set-$2" ;;
        --list) for mpi in mpich openmpi; do [ ! -e $mpi ] || echo "/usr/$2.$mpi"; done ;;
        --get-selections)
            echo "editor     auto     /usr/bin/vi"
            for name in mpi mpi-x86_64-linux-gnu mpirun; do
                best=$("$0" --list $name | tail -n 1)
                if [ -e set-$name ]; then echo "$name    manual   $(cat set-$name)"
                elif [ -n "$best" ]; then echo "$name    auto     $best"; fi
            done ;;
        esac'
}

fake() {
    printf '#!/bin/sh\n%s\n' "$2" >"$FAKES/$1"
    chmod +x "$FAKES/$1"
}

set_up() {
    PATH=$FAKES sh "$ROOT/autograder/tools/setup.sh" "$@"
}

defaults() {
    "$FAKES/update-alternatives" --get-selections | sed -n 's/^mpi.*\.//p' | xargs
}

@test "MPICH is the default on a machine that had no MPI, or only MPICH" {
    run -0 set_up kit
    says openmpi-bin
    [ "$(defaults)" = 'mpich mpich mpich' ]
    rm "$STATE"/{openmpi,set-*}
    APT_STATUS=100 run -100 set_up kit
    [ "$(defaults)" = 'mpich mpich mpich' ]
}

@test "an earlier choice stays" {
    touch "$STATE/openmpi"
    echo '/opt/my mpi/mpirun.vendor' >"$STATE/set-mpirun"
    set_up kit
    [ "$(defaults)" = 'openmpi openmpi vendor' ]
    [ ! -e "$STATE/set-mpi" ]
}

@test "grading gets MPICH, but Open MPI on Ubuntu 24.04, as the students' page says" {
    run -0 set_up grade
    says ' mpich'
    never_says openmpi
    rm "$STATE"/*
    printf '%s\n' VERSION_CODENAME=wilma UBUNTU_CODENAME=noble >"$OS_RELEASE"
    run -0 set_up grade
    says openmpi-bin
    never_says mpich
    grep -qF 'apt install @PACKAGES(student openmpi)' "$ROOT/handouts/every-week.md"
    [ "$(set_up --list openmpi | xargs)" = 'openmpi-bin libopenmpi-dev' ]
    rm "$STATE"/*
    set_up kit
    [ "$(defaults)" = 'openmpi openmpi openmpi' ]
}

@test "make demo asks only for what its lab needs" {
    copy_kit
    cp "$ROOT/Makefile" "$KIT"
    for wanted in producer-consumer:valgrind mpi-heat:mpich cuda-warps:g++; do
        PATH=$FAKES APT_STATUS=100 run -2 make -C "$KIT" demo LAB="${wanted%:*}" SETUP=
        [ "$(sed -n 's/^Missing packages: //p' <<<"$output")" = "${wanted#*:}" ]
    done
}

@test "where bubblewrap is refused, labkit doctor points to the AppArmor profile" {
    copy_kit
    open_scratch
    break_bubblewrap
    PATH=$(path_with_fake scontrol true) run -1 labkit doctor --lab adder
    says '"Ubuntu 24.04" in autograder/docs/installing.md'
    sed -n '/^## Ubuntu 24.04/,$p' "$ROOT/autograder/docs/installing.md" | grep -q ' userns,$'
}
