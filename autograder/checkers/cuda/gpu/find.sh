#!/bin/sh
# find.sh HARNESS
# Records the architecture to build for, or why no GPU can be used. GPU=no says not to look, and
# GPU=sm_90 says to build for that without looking.
set -eu
harness=$1 checker=gpu
here=$(dirname "$0")
# shellcheck source=autograder/rules/scripts/probe.sh
. "$here/../../../rules/scripts/probe.sh"

without() {
    absent "No GPU is used, which costs no points: $1."
}

case ${GPU:-} in
'' | yes | sm_[0-9][0-9] | sm_[0-9][0-9][0-9]) ;;
no) without 'you said GPU=no' ;;
*)
    printf 'GPU=%s: give no, or an architecture such as sm_90. To choose a card, set CUDA_VISIBLE_DEVICES.\n' "$GPU" >&2
    exit 2
    ;;
esac
version=$(nvcc --version 2>/dev/null | grep release) || without 'nvcc is not on your PATH'
case ${GPU:-} in sm_*) found "$GPU $version" ;; esac

probe=$harness/gpu-probe-$(echo "$version" | cksum | cut -d' ' -f1)
if [ ! -x "$probe" ]; then
    said=$(nvcc "$here/probe.c" -o "$probe.$$" 2>&1) ||
        without "nvcc cannot build a program ($(echo "$said" | sed 1q))"
    mv "$probe.$$" "$probe"
fi
card=$(timeout 60 "$probe" 2>/dev/null) || without "${card:-its driver does not answer}"

# A card that is newer than nvcc runs the code for an earlier one.
known=$(nvcc --list-gpu-code | sed -n 's/^sm_\([0-9]*\)$/\1/p' | sort -n |
    awk -v card="$card" '$1 <= card + 0 { best = $1 } END { print best }')
[ -n "$known" ] || without "this nvcc no longer builds for your card (sm_$card), but an older one would"
found "sm_$known $version"
