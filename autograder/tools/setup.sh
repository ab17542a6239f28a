#!/bin/sh
# setup.sh GROUP...
# Names the packages of those groups that are missing and, on Debian or Ubuntu, installs only those.
# The groups are kit (to grade, and to test the kit), lint, and slurm (to test --slurm). That one is
# apart because installing it starts munge's service, and Slurm's on a machine that is set up for it.
set -eu
[ "${SETUP:-}" != no ] || exit 0

# Each line: the group, the package, and a command, header or path that shows it is there.
needs() {
    cat <<'END'
kit gcc cc
kit g++ g++
kit libc6-dev pthread.h
kit binutils addr2line
kit valgrind valgrind
kit bubblewrap bwrap
kit util-linux prlimit
kit libarchive-dev archive.h
kit libjansson-dev jansson.h
kit libinih-dev ini.h
kit libcsv-dev csv.h
kit nettle-dev nettle/sha2.h
kit tzdata /usr/share/zoneinfo/Europe/Paris
kit mpich mpiexec.mpich
kit libmpich-dev /usr/lib/*/libmpich.so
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
kit gnuplot-nox gnuplot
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
END
}

# shellcheck disable=SC2086 # a path is a pattern
present() {
    case $1 in
    *.h) [ -f "/usr/include/$1" ] || echo "#include <$1>" | cc -E - >/dev/null 2>&1 ;;
    /*) ls -d $1 >/dev/null 2>&1 ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

groups=" $* "
missing=$(needs | while read -r group package sign; do
    case $groups in
    *" $group "*) present "$sign" || printf ' %s' "$package" ;;
    esac
done)
[ -n "$missing" ] || exit 0

echo "Missing packages:$missing"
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
