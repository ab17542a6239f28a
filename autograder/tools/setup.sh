#!/bin/sh
# setup.sh [--advise] GROUP...
# Names the packages of those groups that are missing and, on Debian or Ubuntu, installs only those.
# With --advise it installs nothing. The groups are build (labkit), grade (build too), kit (both, and
# the kit's own tests), lint, cross (for make aarch64) and slurm (to test --slurm). That one is apart
# because installing it starts munge's service, and Slurm's on a machine that is set up for it.
set -eu
[ "${SETUP:-}" != no ] || exit 0

# Each line: the group, the package, and a command, header or path that shows it is there.
needs() {
    cat <<'END'
build gcc cc
build libc6-dev pthread.h
build libarchive-dev archive.h
build libjansson-dev jansson.h
build libinih-dev ini.h
build libcsv-dev csv.h
build nettle-dev nettle/sha2.h
build libcmark-gfm-dev cmark-gfm.h
build libcmark-gfm-extensions-dev cmark-gfm-core-extensions.h
grade g++ g++
grade binutils addr2line
grade valgrind valgrind
grade bubblewrap bwrap
grade util-linux prlimit
grade tzdata /usr/share/zoneinfo/Europe/Paris
grade mpich mpiexec.mpich
grade libmpich-dev /usr/lib/*/libmpich.so
grade gnuplot-nox gnuplot
kit openmpi-bin mpiexec.openmpi
kit libopenmpi-dev /usr/lib/*/openmpi/include
kit patch patch
kit zip zip
kit time /usr/bin/time
kit bats bats
kit jq jq
kit libarchive-tools bsdtar
kit unzip unzip
kit procps pgrep
kit gdb gdb
kit man-db man
slurm slurmctld /usr/sbin/slurmctld
slurm slurmd /usr/sbin/slurmd
slurm slurm-client sbatch
slurm munge /usr/sbin/munged
lint clang clang
lint libomp-dev /usr/lib/llvm-*/lib/clang/*/include/omp.h
lint clang-format clang-format
lint clang-tidy clang-tidy
lint shellcheck shellcheck
lint git git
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

groups=" $* "
case $groups in
*' kit '*) groups="$groups build grade " ;;
*' grade '*) groups="$groups build " ;;
esac
missing=$(needs | while read -r group package sign; do
    case $groups in
    *" $group "*) present "$sign" || printf ' %s' "$package" ;;
    esac
done)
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
# shellcheck disable=SC2086 # one word for each package
"$@" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
