# Turns one command's --help into roff. An indented line whose term is followed by two spaces starts
# an item of a list, and a line that is indented further goes on with it.
function roff(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

/^(Usage:|      ) labkit / {
    printf ".br\n\\fB%s\\fP\n", roff(substr($0, 8))
    next
}
/^$/ { print ".PP"; listing = 0; next }
/^  [^ ]/ && match(substr($0, 3), /  +/) {
    printf ".TP\n\\fB%s\\fP\n%s\n", roff(substr($0, 3, RSTART - 1)), roff(substr($0, RSTART + RLENGTH + 2))
    listing = 1
    next
}
/^[^ ]/ && listing { print ".PP"; listing = 0 }
{ sub(/^ +/, ""); print roff($0) }
