# Reads gdb's backtrace of one thread, and prints a row with its innermost frame in the student's
# files, or else in a test. It exits with that frame's number, plus 100 for a test's; or with 200.
$1 == "Thread" {
    number = $2
    name = match($0, /".*"/) ? substr($0, RSTART + 1, RLENGTH - 2) : ""
}
/^#[0-9]+ .* at .*:[0-9]+$/ {
    code = substr($1, 2) + ($NF ~ /\/student\// ? 0 : $NF ~ /^(\.\/)?(tests|solution\/hidden)\// ? 100 : 200)
    if (code < 200 && (place == "" || code < best)) {
        best = code
        place = $NF
        sub(/.*\/student\//, "", place)
        called = $2 ~ /^0x/ ? $4 : $2
    }
}
END {
    if (place == "")
        exit 200
    printf "  thread %-4s %-16s %s at %s\n", number, name, called, place
    exit best
}
