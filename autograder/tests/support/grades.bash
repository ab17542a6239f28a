# Shared by the .bats files that set a policy and decisions, and read out/grades.csv.

# course LINE...: the lines follow the week's own, and may open other sections.
course() {
    printf '%s\n' '[course]' 'format = 1' 'name = X' "timezone = ${ZONE:-America/New_York}" \
        '[week 1]' 'title = Y' 'labs = adder' "$@" >course.ini
}

# write_decisions ROW...
write_decisions() {
    printf '%s\n' student,lab,decision,value,reason "$@" >out/decisions.csv
}

# stored_scores_are STUDENT=SCORE...
stored_scores_are() {
    diff <(printf '%s\n' "$@") <(awk -F, 'NR > 1 { print $1 "=" $3 }' out/grades.csv)
}
