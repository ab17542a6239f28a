#!/bin/sh
# progress.sh LAB...
# In a week's folder: tests each lab, and shows its points by task. Exits 0 only at full marks.
set -eu
output=$(mktemp)
trap 'rm -f "$output"' EXIT
trap 'exit 130' INT TERM
total=0
status=0

# The result file has a line for each test, on which these two members stand together.
show_tasks() {
    sed -n 's/.*"task": \([0-9]*\), "points": \([0-9]*\), "outcome": "\([a-z]*\).*/\1 \2 \3/p' "$1" |
        awk '$2 > 0 { if (!most[$1]) order[++tasks] = $1; most[$1] += $2 }
             $3 == "passed" { earned[$1] += $2 }
             END { for (i = 1; i <= tasks; i++) {
                       task = order[i]; done = int(20 * earned[task] / most[task])
                       printf "  task %d  [%s%s] %3d/%d\n", task, substr("####################", 1, done),
                           substr("....................", done + 1), earned[task], most[task] } }'
}

for lab; do
    result=labs/$lab/build/result.json
    printf '== %s ==\n' "$lab"
    make --no-print-directory -C "labs/$lab" history 2>&1 || true
    rm -f "$result"
    passed=yes
    make --no-print-directory -C "labs/$lab" --assume-old=history test >"$output" 2>&1 || passed=no status=1
    if [ -f "$result" ]; then
        show_tasks "$result"
        sed -nE 's/ Stuck\? make hint$//; s/, as explained above//; s/^(Next|Score|This run):/  &/p' "$output"
        [ $passed = yes ] || printf '  To see why: cd labs/%s && make test\n' "$lab"
        total=$((total + $(sed -n 's/^  "score": \([0-9]*\),.*/\1/p' "$result")))
    else
        sed 's/^/  /' "$output"
    fi
    echo
done
printf 'This week: %d/%d\n' "$total" $((100 * $#))
exit $status
