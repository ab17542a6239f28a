# Lists the tests in a result file: name, task, points, outcome, and whether seeded.
function member(name) {
    match($0, "\"" name "\": \"?[a-zA-Z0-9_]+")
    value = substr($0, RSTART, RLENGTH)
    sub(/.*[ "]/, "", value)
    return value
}

/^    \{"name": / {
    print member("name"), member("task"), member("points"), member("outcome"), /"seeded": true/
}
