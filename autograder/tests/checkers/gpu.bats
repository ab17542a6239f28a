#!/usr/bin/env bats
# How a CUDA lab finds its tools, and what it says without them. No GPU is used: most tools are mocks.

load ../support/helpers

setup_file() {
    copy_kit
}

setup() {
    LAB_DIR=$KIT/labs/cuda-coalescing
}

# path_with_card PROBE: an nvcc that knows sm_75 to sm_90. Its objects are empty, and its every
# program is that script.
path_with_card() {
    rm -f "$LAB_DIR"/build/harness/gpu-probe-*
    path_with_fake nvcc "for out; do :; done
case \$* in
*' -c '*) gcc -c -x c /dev/null -o \"\$out\" ;;
--version) echo 'Cuda compilation tools, release 99.0' ;;
--list-gpu-code) printf 'sm_%s\n' 75 80 90 ;;
*) printf '#!/bin/sh\n%s\n' '$1' >\"\$out\"; chmod +x \"\$out\" ;;
esac"
}

@test "without nvcc, the reference scores 100 and the GPU's test says why it did not run" {
    PATH=$(path_without nvcc) run -0 lab_make test FROM=solution
    says 'Score: 100/100'
    never_says 'points not run'
    says 'No GPU is used, which costs no points: nvcc is not on your PATH.'
}

@test "without a GPU, each command that needs one names the cause and what to do instead" {
    for target in bench profile sanitize; do
        PATH=$(path_with_card 'echo the driver finds no NVIDIA GPU; exit 1') run -2 lab_make "$target"
        says 'costs no points: the driver finds no NVIDIA GPU.'
        says 'make counts'
    done
}

@test "without g++, CUDA tests are not run, and say how to install it" {
    PATH=$(path_without nvcc g++) run -2 lab_make test FROM=solution
    says 'Score: 0/100 (100 points not run)'
    says_once 'sudo apt install g++'
    PATH=$(path_without nvcc g++) run -2 lab_make doctor
    says 'MISSING  g++'
}

@test "an update of the system's headers has the precompiled ones built again" {
    cd "$BATS_TEST_TMPDIR"
    mkdir newer
    printf '%s\n' '#include_next <pthread.h>' '#define UPDATED 1' >newer/pthread.h
    sh "$KIT/autograder/checkers/cuda/find.sh" harness
    touch -d '1 hour ago' harness/cuda.found before
    sh "$KIT/autograder/checkers/cuda/find.sh" harness
    [ ! harness/cuda.found -nt before ]
    CPLUS_INCLUDE_PATH=$PWD/newer sh "$KIT/autograder/checkers/cuda/find.sh" harness
    [ harness/cuda.found -nt before ]
}

@test "the architecture is the card's, or the newest that nvcc knows" {
    for pair in 80:sm_80 86:sm_80 120:sm_90; do
        PATH=$(path_with_card "echo ${pair%:*}") run -0 lab_make doctor
        says "GPU         ${pair#*:} "
    done
    PATH=$(path_with_card 'echo 61') run -0 lab_make doctor
    says 'no longer builds for your card (sm_61)'
}

@test "GPU=no keeps off the card, and other text is refused" {
    PATH=$(path_with_card 'echo 90') run -0 lab_make doctor GPU=no
    says 'you said GPU=no'
    run -2 lab_make doctor GPU='a b; c'
    says 'GPU=a b; c: give no, or an architecture'
}

@test "counters that only an administrator may read are named as the cause" {
    PATH=$(path_with_card 'echo 90')
    PATH=$(path_with_fake ncu 'echo ==ERROR== ERR_NVGPUCTRPERM; exit 1') \
        run -2 lab_make profile BUILD=build/mock
    says 'NVreg_RestrictProfilingToAdminUsers=0'
    says 'costs no points'
}

@test "make sanitize tells a fault from a tool that cannot attach" {
    PATH=$(path_with_card 'echo 90')
    PATH=$(path_with_fake compute-sanitizer 'echo Error: Device not supported; exit 1') \
        run -2 lab_make sanitize BUILD=build/mock
    says 'cannot attach to this GPU'
    # shellcheck disable=SC2016 # for the mock to expand
    PATH=$(path_with_fake compute-sanitizer '[ $2 != racecheck ] || { echo Race reported; exit 1; }') \
        run -2 lab_make sanitize BUILD=build/mock
    says 'ok    memcheck'
    says 'FAIL  racecheck'
    says 'Race reported'
}

@test "make ptx without nvcc says what it needs" {
    PATH=$(path_without nvcc) run -2 lab_make ptx
    says 'make ptx needs nvcc'
    says 'make counts'
}

@test "make ptx needs no GPU, and writes SASS only where there is a disassembler" {
    PATH=$(path_without nvdisasm)
    PATH=$(path_with_card 'echo the driver finds no NVIDIA GPU; exit 1')
    run -0 lab_make ptx BUILD=build/mock
    says 'For sm_90'
    says 'There is no SASS'
    [ -s "$LAB_DIR/build/mock/ptx/transpose.ptx" ]
    PATH=$(path_with_fake nvdisasm 'echo FFMA') run -0 lab_make ptx BUILD=build/mock GPU=sm_80
    says 'For sm_80'
    never_says 'There is no SASS'
    grep FFMA "$LAB_DIR/build/mock/ptx/transpose.sass"
}

@test "make ptx counts each kernel's instructions, with the real nvcc" {
    command -v nvcc || skip 'nvcc is not installed'
    run -0 lab_make ptx FROM=solution GPU=sm_90
    says 'tiled_kernel<1>'
    says ' 1 bar.sync'
    never_says 'ld.param'
}

@test "make test shows nvcc's registers and errors, for changed files, and the score is the same" {
    cp -RL "$LAB_DIR/solution" "$BATS_TEST_TMPDIR/work"
    PATH=$(path_with_fake nvcc "for file; do :; done
case \$* in
*-cubin*scale.cu) echo \"\$file(7): error: no such thing\"; exit 1 ;;
*-cubin*) echo \$file >>'$BATS_TEST_TMPDIR/asked'
    echo \"ptxas info : Compiling entry function '_Z4fallPf' for 'sm_90'\"
    echo 'ptxas info : Used 24 registers, used 0 barriers' ;;
*) exit 1 ;;
esac")
    run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work" GPU=no ONLY=scale_any_grid
    never_says 'What nvcc makes'
    for _ in 1 2; do
        run -0 lab_make test FROM="$BATS_TEST_TMPDIR/work" GPU=yes ONLY=scale_any_grid
        [[ $output =~ particles.cu\ +fall\ +24\ registers ]]
        says '    scale.cu(7): error: no such thing'
    done
    [ "$(grep -c particles.cu "$BATS_TEST_TMPDIR/asked")" -eq 1 ]
}

@test "nvcc's error stops the benchmark's build, and is shown at its line each time" {
    command -v nvcc || skip 'nvcc is not installed'
    cp -RL "$LAB_DIR/solution" "$BATS_TEST_TMPDIR/work"
    sed -i '3s/^/int broken = ;/' "$BATS_TEST_TMPDIR/work/particles.cu"
    lab_make take need-gpu FROM="$BATS_TEST_TMPDIR/work" GPU=sm_90
    for _ in 1 2; do
        run -2 lab_make build/bench/particles.cu.o
        says 'particles.cu(3): error'
    done
}

@test "a .cu file that does not compile costs only its own tests, and is shown at its line" {
    cp -RL "$LAB_DIR/solution" "$BATS_TEST_TMPDIR/work"
    sed -i '3s/^/int broken = ;/' "$BATS_TEST_TMPDIR/work/particles.cu"
    run -2 lab_make test FROM="$BATS_TEST_TMPDIR/work" GPU=no
    says_once 'particles.cu:3:'
    says 'Score: 85/100'
}

@test "labkit grade scores a CUDA lab in its sandbox" {
    for student in s001 s002 s003; do
        mkdir -p "$BATS_TEST_TMPDIR/class/$student"
        cp "$LAB_DIR"/solution/*.c "$LAB_DIR"/solution/*.cu "$BATS_TEST_TMPDIR/class/$student"
    done
    sed -i '/__syncthreads/d' "$BATS_TEST_TMPDIR/class/s002/transpose.cu"
    sed -i '/^static __global__ void naive_kernel/,/^}/{/^    /d}' "$BATS_TEST_TMPDIR/class/s003/transpose.cu"
    run -0 labkit grade "$BATS_TEST_TMPDIR/class" --lab cuda-coalescing --allow-weak-isolation \
        --out "$BATS_TEST_TMPDIR/out"
    run -0 cat "$BATS_TEST_TMPDIR/out/grades.csv"
    says 's001,cuda-coalescing,100,100,graded'
    says 's002,cuda-coalescing,63,100,graded'
    # An empty kernel fails, and having no GPU costs nobody anything.
    [[ $output =~ s003,cuda-coalescing,[0-9]{2},100,graded ]]
    jq -e 'any(.run.tests[]; (.name | contains("naive")) and .built and .outcome == "failed")' \
        "$BATS_TEST_TMPDIR/out/results/cuda-coalescing/s003.json"
}
