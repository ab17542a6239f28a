# shellcheck shell=sh
# Sourced, at the kit's root.

# flags_for FILE: how the linters and an editor are to read a .c or .cu file, one flag on a line.
flags_for() {
    printf '%s\n' -D_GNU_SOURCE -Icommon -Iautograder -isystemautograder/checkers/cuda/include
    # A lab's headers are in its folder under labs/, for its solutions too.
    echo "$1" | sed -nE 's#^(.*/)?(labs|solutions)/([^/]+)/.*#-I\1labs/\3#p'
    case $1 in *.cu) return ;; esac
    printf '%s\n' -std=c11 -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes -Wshadow
    ! grep -qE 'pragma omp|<omp\.h>' "$1" || echo -fopenmp
    printf '%s\n' "$LINT_MPI_FLAGS"
}

export LINT_MPI_FLAGS="${LINT_MPI_FLAGS:-$(mpicc.mpich -show | tr ' ' '\n' | sed -n 's/^-I/-isystem/p')}"
