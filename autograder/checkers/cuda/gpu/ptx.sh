#!/bin/sh
# ptx.sh HARNESS FOLDER INCLUDES SOURCE.cu...
# Writes each source's PTX to FOLDER, and its SASS if the toolkit has nvdisasm. Needs no GPU.
set -eu
harness=$1 folder=$2 includes=$3
shift 3
if ! command -v nvcc >/dev/null; then
    echo 'make ptx needs nvcc, which is not on your PATH. It comes with the CUDA Toolkit, and needs no GPU.' >&2
    echo 'That costs no points: make counts shows what each line of your kernels costs.' >&2
    exit 1
fi

architecture=sm_90
[ -e "$harness/gpu.absent" ] || read -r architecture _ <"$harness/gpu.found"
echo "For $architecture; GPU=sm_80, say, picks another. Instructions are counted as written, not as run."

rm -rf "$folder"
mkdir -p "$folder"
for source; do
    stem=$folder/$(basename "$source" .cu)
    # shellcheck disable=SC2086 # several words
    nvcc -arch="$architecture" -std=c++17 -O3 -lineinfo --source-in-ptx $includes -ptx "$source" -o "$stem.ptx"
    printf '\n%s\n' "$stem.ptx"
    if command -v nvdisasm >/dev/null; then
        nvcc -arch="$architecture" -cubin "$stem.ptx" -o "$stem.cubin"
        nvdisasm --print-code --print-line-info "$stem.cubin" >"$stem.sass"
        echo "$stem.sass"
    fi
    c++filt --no-params <"$stem.ptx" | awk -f "$(dirname "$0")/ptx.awk"
done
command -v nvdisasm >/dev/null || printf '\n%s\n' 'There is no SASS, since nvdisasm is not on your PATH.'
