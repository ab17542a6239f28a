#!/bin/sh
# setup.sh [--advise | --list] GROUP...
# Names the packages of those groups that are missing and, on Debian or Ubuntu, installs only those.
# With --advise it installs nothing. --list prints all their packages, for the week's page and the dev
# container. autograder/docs/installing.md lists the groups. slurm is apart because installing it
# starts munge's service, and Slurm's on a machine that is set up for it.
set -eu
[ "${SETUP:-}" != no ] || [ "${1:-}" = --list ] || exit 0

# The MPICH of Ubuntu 24.04, and of what is built on it, starts each process as a world of one.
mpi=mpich
! grep -qsE '^(UBUNTU|VERSION)_CODENAME="?noble' "${OS_RELEASE:-/etc/os-release}" || mpi=openmpi

# Each line: the group, the package, and a command, header or path that shows it is there. What a
# lab's `make needs` prints are groups too.
needs() {
    cat <<'END'
student build-essential /usr/share/build-essential
build gcc cc
build libc6-dev pthread.h
build libarchive-dev archive.h
build libjansson-dev jansson.h
build libinih-dev ini.h
build libcsv-dev csv.h
build libicu-dev unicode/udat.h
build nettle-dev nettle/sha2.h
build libcmark-gfm-dev cmark-gfm.h
build libcmark-gfm-extensions-dev cmark-gfm-core-extensions.h
g++ g++ g++
grader binutils addr2line
valgrind valgrind valgrind
grader bubblewrap bwrap
grader util-linux prlimit
grader tzdata /usr/share/zoneinfo/Europe/Paris
mpich mpich mpiexec.mpich
mpich libmpich-dev /usr/lib/*/libmpich.so
gnuplot gnuplot-nox gnuplot
gdb gdb gdb
clangd clangd clangd
grade similarity-tester sim_text
openmpi openmpi-bin mpiexec.openmpi
openmpi libopenmpi-dev /usr/lib/*/openmpi/include
demo patch patch
kit zip zip
kit time /usr/bin/time
kit bats bats
kit jq jq
kit libarchive-tools bsdtar
kit unzip unzip
kit procps pgrep
kit man-db man
kit chromium chromium
kit nodejs node
kit python3 python3
slurm slurmctld /usr/sbin/slurmctld
slurm slurmd /usr/sbin/slurmd
slurm slurm-client sbatch
slurm munge /usr/sbin/munged
lint clang clang
lint libomp-dev /usr/lib/llvm-*/lib/clang/*/include/omp.h
lint clang-format clang-format
lint clang-tidy clang-tidy
lint shellcheck shellcheck
lint yamllint yamllint
lint eslint eslint
lint pyflakes3 pyflakes3
kit git git
container git git
container openssh-client ssh
container ca-certificates /etc/ssl/certs/ca-certificates.crt
container sudo sudo
container procps pgrep
container less less
container man-db man
container manpages-dev /usr/share/man/man3/pthread_create.3.gz
cross gcc-aarch64-linux-gnu aarch64-linux-gnu-gcc
cross libc6-dev-arm64-cross /usr/aarch64-linux-gnu/include/pthread.h
cross g++-aarch64-linux-gnu aarch64-linux-gnu-g++
cross qemu-user qemu-aarch64
cross jq jq
END
}

# shellcheck disable=SC2086 # a path is a pattern
present() {
    case $1 in
    /*) ls -d $1 >/dev/null 2>&1 ;;
    *.h) [ -f "/usr/include/$1" ] || echo "#include <$1>" | cc -E - >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# implies GROUP OTHERS
implies() {
    case $groups in *" $1 "*) groups="$groups$2 " ;; esac
}

groups=" $* "
implies kit 'grade demo mpich openmpi gdb clangd'
implies grade 'build grader g++ valgrind mpi gnuplot'
implies container 'student mpich'
implies student 'valgrind gdb gnuplot clangd'
implies demo 'build grader'
implies mpi $mpi

selected() {
    needs | while read -r group package sign; do
        case $groups in *" $group "*) echo "$package $sign" ;; esac
    done
}

if [ "${1:-}" = --list ]; then
    selected | cut -d ' ' -f 1
    exit
fi
missing=$(selected | while read -r package sign; do present "$sign" || printf ' %s' "$package"; done)
[ -n "$missing" ] || exit 0

echo "Missing packages:$missing"
if [ "$1" = --advise ]; then
    echo 'If the build now fails, install those: on Debian or Ubuntu, run make setup.'
    exit
fi
if ! command -v apt-get >/dev/null; then
    echo "Those are Debian's names. Install your system's own, then run this again." >&2
    exit 1
fi
if [ "$(id -u)" -eq 0 ]; then
    set --
elif command -v sudo >/dev/null; then
    set -- sudo
else
    echo "You are not root and there is no sudo. Ask for them, or go on with SETUP=no." >&2
    exit 1
fi
"$@" apt-get update -qq || echo 'Going on with the package lists that this machine has.'

# Each line: the name of one of MPI's alternatives, and its value.
mpi_defaults() {
    update-alternatives --get-selections 2>/dev/null | sed -nE 's/^(mpi|mpirun|mpi-[^ ]*) +[^ ]+ +/\1 /p'
}

before=$(mpi_defaults)
status=0
# shellcheck disable=SC2086 # one word for each package
"$@" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing ||
    status=$?

# Open MPI outranks MPICH, so merely installing it would change the machine's mpicc and mpirun.
mpi_defaults | while read -r name value; do
    wanted=$(printf '%s\n' "$before" | sed -n "s/^$name //p")
    [ -n "$wanted" ] || wanted=$(update-alternatives --list "$name" | grep -m 1 $mpi) || continue
    [ "$value" = "$wanted" ] || "$@" update-alternatives --set "$name" "$wanted"
done
exit $status
