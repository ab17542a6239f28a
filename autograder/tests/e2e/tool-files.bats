#!/usr/bin/env bats
# What a week's folder has for git, clangd, the dev container and a hosted GPU, and its pages' headers.
# shellcheck disable=SC2016 # for the stand-ins to expand, or Markdown

load ../support/helpers
load ../support/classes

setup_file() {
    copy_kit
    export OUT="$BATS_FILE_TMPDIR/Ann's \$labs"
    printf '%s\n' '[course]' 'format = 1' 'name = X' '[week 1]' 'title = Y' 'labs = adder' '[week 2]' \
        'title = Z' 'labs = mpi-deadlock, cuda-warps, cuda-sgemm, cuda-occupancy, openmp-basics, simd' \
        >"$BATS_FILE_TMPDIR/course.ini"
    labkit handouts --course "$BATS_FILE_TMPDIR/course.ini" --out "$OUT"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
}

editor_reads() {
    sh "$ROOT/autograder/tools/check-editor.sh" "$@"
}

@test "git stages every supplied file and a student's work, and nothing that make wrote" {
    cp -R "$OUT/week-02" whole && git -C whole init -q
    diff <(cd whole && find labs -name .unpacked | sort) <(git -C whole ls-files -oi --exclude-standard | sort)

    cp -R "$OUT/week-01" week && cd week && git init -q && git add -A
    git ls-files >../before
    cp "$KIT"/solutions/adder/*.c labs/adder
    make -s test submit
    mkdir labs/adder/plots
    touch trace.html labs/adder/{trace.html,mine.c,plots/sums.svg}
    git add -A
    [ "$(git ls-files | grep -vxFf ../before | xargs)" = 'labs/adder/mine.c labs/adder/plots/sums.svg' ]
}

@test "a checkout with Windows' setting for line ends has no carriage return" {
    cp -R "$OUT/week-01" week && git -C week init -q && git -C week add -A
    git -C week -c core.autocrlf=true checkout-index -a --prefix="$PWD/windows/"
    diff -r -x .git -x .unpacked week windows
}

@test "an update renews the editor's headers, and leaves the settings that a student may have edited" {
    tar -xzf "$OUT/week-02.tar.gz"
    settings=(.gitignore .gitattributes .clangd .devcontainer/{Dockerfile,devcontainer.json} gpu.ipynb)
    for file in "${settings[@]}" autograder/editor/mpi.h; do
        [ -s "week-02/$file" ]
        echo mine >"week-02/$file"
    done
    tar -xzf "$OUT/week-02-update.tar.gz"
    [ "$(cd week-02 && sort -u "${settings[@]}")" = mine ]
    cmp week-02/autograder/editor/mpi.h "$KIT/autograder/editor/mpi.h"
}

@test "clangd reads MPI, CUDA, OpenMP and vector code before any make" {
    cd "$OUT/week-02/labs"
    editor_reads mpi-deadlock/*.c mpi-deadlock/tests/1* cuda-warps/{sums.cu,warps.h,tests/[15]*} \
        cuda-{warps,sgemm}/bench/bench.cu cuda-occupancy/tests/reports.h \
        openmp-basics/{example.c,tests/1*} simd/{dot.c,tests/1*}
}

@test "clangd does not warn of a header's unused definitions, and ignores a .clang-tidy further up" {
    cp -R "$OUT/week-02" week
    printf '%s\n' "Checks: 'readability-*'" "WarningsAsErrors: '*'" >.clang-tidy
    echo -Werror >>week/autograder/editor/compile_flags.txt
    run -0 editor_reads week/common/labkit_helpers.h week/labs/simd/tests/adding.h
    says '2 passed, 0 failed'
    mkdir empty
    run -1 editor_reads empty
}

@test "clangd takes right answers and programs of one's own, and still marks a mistake" {
    cp -R "$OUT/week-02" week && cd week
    for file in cuda-warps/scan.cu simd/dot.c mpi-deadlock/ring.c; do
        cp "$KIT/solutions/$file" "labs/$file"
        editor_reads "labs/$file"
    done
    printf '%s\n' '#include <mpi.h>' 'int main(void) { return MPI_Barrier(MPI_COMM_WORLD); }' >mine.c
    editor_reads mine.c
    sed -i 's/WORLD/WORLD, 0/' mine.c
    run ! editor_reads mine.c
    says 'too many arguments'
    printf '#include <%s>\n' algorithm chrono functional iostream map memory random vector >mine.cu
    printf '%s\n' '__global__ void k(int *p) { __shared__ int s; p[threadIdx.x] = s; __syncthreads(); }' \
        'int main() { k<<<1, 32>>>(nullptr); return cudaDeviceSynchronize(); }' >>mine.cu
    editor_reads mine.cu
    sed -i 's/<<<1, 32>>>//' mine.cu
    run ! editor_reads mine.cu
    says 'not configured'
}

@test "the editor's MPI and OpenMP calls are declared as the real libraries have them" {
    editor=$KIT/autograder/editor
    printf '#include <mpi.h>\n#include "%s"\n' "$editor/mpi_calls.h" >calls.c
    mpicc.mpich -w -fsyntax-only calls.c
    { echo '#include <omp.h>' && grep -E '^(int|void|double) ' "$editor/omp.h"; } >calls.c
    gcc -fsyntax-only calls.c
    # Each call that the labs and their answers use.
    grep -rhoE '\bMPI_[A-Z][a-z_]+\(' "$KIT/labs" "$KIT/solutions" --include='*.c' --include='*.patch' |
        sort -u | sed 's/\(.*\)(/_Static_assert(sizeof \&\1, "");/' >calls.c
    grep -q MPI_Allreduce calls.c
    gcc -fsyntax-only -include "$editor/mpi.h" calls.c
}

@test "a package that is added to set-up's list reaches the container and the week's page" {
    own_kit
    sed -i 's/^gdb gdb gdb$/&\ngdb cgdb cgdb/' kit/autograder/tools/setup.sh
    SETUP=no labkit handouts --course "$BATS_FILE_TMPDIR/course.ini" --out out --week 1
    grep -qE '^ +build-essential .*libmpich-dev.* cgdb .* git ' out/week-01/.devcontainer/Dockerfile
    grep -qE 'apt install build-essential .* cgdb clangd$' out/week-01/README.md
    grep -q 'apt install .* cgdb .* openmpi-bin libopenmpi-dev$' out/week-01/README.md
    jq -e '.build.dockerfile == "Dockerfile"' out/week-01/.devcontainer/devcontainer.json
    echo '@PACKAGES(studnet)' >>kit/handouts/every-week.md
    run -2 labkit handouts --course "$BATS_FILE_TMPDIR/course.ini" --out out --week 1
    says '@PACKAGES(studnet) names no package'
}

# make is a stand-in, whose benchmark copies the file that it was given into its plot.
@test "the notebook measures the newest hand-in, and its plots unpack into the week's folder" {
    [ ! -e "$OUT/week-01/gpu.ipynb" ]
    jq -e '.nbformat == 4 and .metadata.accelerator == "GPU"' "$OUT/week-02/gpu.ipynb"
    notebook() {
        TMPDIR=$PWD python3 "$ROOT/autograder/tests/support/run_notebook.py" "$OUT/week-02/gpu.ipynb"
    }
    PATH=$(path_with_fake nvcc true)
    PATH=$(path_with_fake nvidia-smi false) run -1 notebook
    says 'There is no GPU'
    PATH=$(path_with_fake nvidia-smi true)
    PATH=$(path_with_fake gnuplot true)
    PATH=$(path_with_fake make 'cd "$3" && test -f tests/1-branches.cu && mkdir plots && cp sums.cu plots/new.svg')
    cp "$OUT"/week-02*.tar.gz .
    run -1 notebook
    says 'week-02-handin.tar.gz is missing'

    mkdir -p work/cuda-warps/plots && touch work/cuda-warps/{answers.md,plots/old.svg}
    echo first >work/cuda-warps/sums.cu && tar -C work -czf week-02-handin.tar.gz cuda-warps
    touch -d '1 minute ago' week-02-handin.tar.gz
    echo second >work/cuda-warps/sums.cu && tar -C work -czf 'week-02-handin.tar (1).gz' cuda-warps
    run -0 notebook
    says 'Using week-02-update.tar.gz'
    says_once 'Shown: '
    says 'Downloaded: week-02-plots.tar.gz'
    [ "$(tar -tf week-02-plots.tar.gz)" = labs/cuda-warps/plots/new.svg ]
    [ "$(tar -xOf week-02-plots.tar.gz)" = second ]
}

@test "a lab's page ends with its headers as text, linked from where the text names them" {
    own_kit
    printf '/* </pre><script>a && b */\r\nint zero(void);\r\n' >kit/labs/adder/zero.h
    printf '%s\n\n' '# T' 'See `zero.h`, [`zero.h`](zero.h), `stdio.h` and `add.c`.' >kit/labs/adder/README.md
    labkit handouts --course "$BATS_FILE_TMPDIR/course.ini" --out out --week 1
    run -0 cat out/week-01/labs/adder/README.html
    link='<a href="#zero.h"><code>zero.h</code></a>'
    says "See $link, $link, <code>stdio.h</code> and <code>add.c</code>."
    says $'/* &#60;/pre&#62;&#60;script&#62;a &#38;&#38; b */\nint zero(void);'
    says 'long add('
    [ "$(sed -n 's/^<h3 id="\([^"]*\)".*/\1/p' <<<"$output" | xargs)" = 'zero.h adder.h' ]
}

@test "a student who hands in the whole folder is not asked about these files" {
    mkdir class && tar -C "$OUT" -czf class/ann.tar.gz week-01
    labkit grade class --lab adder --out grades --allow-weak-isolation
    run -0 cat grades/grades.csv grades/results/adder/ann.json
    says ann,adder
    never_says 'not taken'
    never_says editor
}
