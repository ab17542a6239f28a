# shellcheck shell=sh
# Stands in for a perf that has c2c. Logs its arguments to $PERF_LOG, and fails if they match the
# pattern in $PERF_FAILS.
echo "$*" >>"$PERF_LOG"
# shellcheck disable=SC2254
case $* in
${PERF_FAILS:-})
    echo 'failed as asked' >&2
    exit 1
    ;;
'c2c report'*)
    printf '%s\n' 'Trace Event Information' 'Shared Data Cache Line Table' '0 0x4040c0 100.00%'
    ;;
report*) echo '99.00% bench tally' ;;
*./bench) ./bench ;;
esac
