# Warns of a task that assigns to a firstprivate variable and makes no use of the value. No run can
# show that, since the copy is a plain local variable. Reads gcc's -fdump-tree-gimple-lineno, in which
# a task's clauses are spelled out and its body is indented.
function judge(task, name,    row, assigned) {
    for (row = task + 1; row <= NR && (indent[row] > indent[task] || code[row] == ""); row++) {
        if ((" " code[row] " ") !~ "[^A-Za-z0-9_]" name "[^A-Za-z0-9_]")
            continue
        if (index(code[row], name " = ") != 1 || code[row] ~ " \\((.*[^A-Za-z0-9_])?" name "[,)]")
            return
        assigned = assigned ? assigned : row
    }
    if (assigned) {
        printf "%s: warning: this task changes only its own copy of '%s'\n", place[assigned], name
        printf "  A local variable is firstprivate in a task. To pass a value back, say shared(%s).\n", name
    }
}

{
    match($0, /^ */)
    indent[NR] = RLENGTH
    line = substr($0, RLENGTH + 1)
    if (line ~ /^\[/ && match(line, /:[0-9]+:[0-9]+( discrim [0-9]+)?\] /)) {
        place[NR] = substr(line, 2, RSTART - 2) ":" int(substr(line, RSTART + 1))
        sub(/.*\//, "", place[NR])
    }
    gsub(/\[[^][]*:[0-9]+:[0-9]+( discrim [0-9]+)?\] /, "", line)
    code[NR] = line
}

END {
    for (task = 1; task <= NR; task++) {
        clauses = code[task] ~ /^#pragma omp task(loop)? / ? code[task] : ""
        while (match(clauses, /firstprivate\([A-Za-z0-9_]+\)/)) {
            name = substr(clauses, RSTART + 13, RLENGTH - 14)
            clauses = substr(clauses, RSTART + RLENGTH)
            if (!index(code[task], "lastprivate(" name ")"))
                judge(task, name)
        }
    }
}
