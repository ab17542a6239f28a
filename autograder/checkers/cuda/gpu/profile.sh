#!/bin/sh
# profile.sh FOLDER
# Runs FOLDER/once under Nsight Compute. plots/profile.csv gets the columns of `make counts`.
set -eu
folder=$1

give_up() {
    printf '%s\n' "$@" 'That costs no points, and make counts needs no counters.' >&2
    exit 1
}
command -v ncu >/dev/null || give_up 'Nsight Compute (ncu) is not on your PATH. It comes with the CUDA Toolkit.'

metrics=gpu__time_duration.sum,launch__registers_per_thread
metrics=$metrics,sm__warps_active.avg.pct_of_peak_sustained_active
for op in ld st; do
    for metric in t_requests_pipe_lsu_mem_global t_sectors_pipe_lsu_mem_global \
        data_pipe_lsu_wavefronts_mem_shared data_bank_conflicts_pipe_lsu_mem_shared; do
        metrics=$metrics,l1tex__${metric}_op_$op.sum
    done
done

# The clocks are left alone, since the card may be shared.
rm -f "$folder/profile.ncu-rep"
if ! said=$(ncu --clock-control none --set basic --metrics "$metrics" --import-source yes \
    --export "$folder/profile" "$folder/once" 2>&1) || [ ! -f "$folder/profile.ncu-rep" ]; then
    printf '%s\n\n' "$said" | grep -v '^==PROF==' | sed 12q >&2
    case $said in
    *ERR_NVGPUCTRPERM*)
        give_up "This machine lets only administrators read the GPU's counters. One of them can" \
            'allow it with the driver option NVreg_RestrictProfilingToAdminUsers=0.'
        ;;
    *) give_up 'Nsight Compute could not profile the kernels; its own words are above.' ;;
    esac
fi

LC_ALL=C ncu --import "$folder/profile.ncu-rep" --csv --page raw --print-units base \
    --print-kernel-base function | TABLE=$folder/profile.csv awk -F '","' -f "$(dirname "$0")/profile.awk"
echo
sh "$(dirname "$0")/../../../rules/bench/publish.sh" "$folder/profile.csv" 'Totals for each launch:'
echo "The whole report: ncu-ui $folder/profile.ncu-rep, or ncu --import $folder/profile.ncu-rep"
