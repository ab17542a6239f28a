# Shared by the .bats files that read a picture's JSON. $PROGRAM is the file of cases to draw.
# shellcheck disable=SC2154 # bats sets output

# read_picture PAGE: keeps its JSON for `shows`.
read_picture() {
    sed -n '/^<script id=picture/{n;p;}' "$1" >picture.json
    [ -s picture.json ]
}

# draw STATUS CHECKER CASE [OPTION...]: the verdict must be the same as without a picture.
draw() {
    run "-$1" labkit check "$2" "${@:4}" "$PROGRAM" -- "$3"
    local verdict=${output%$'\n'Picture: *}
    run "-$1" labkit check "$2" "${@:4}" --trace page.html "$PROGRAM" -- "$3"
    diff <(echo "$verdict") <(echo "${output%$'\n'Open page.html *}")
    read_picture page.html
}

# shows FILTER JSON: what jq makes of the picture. In the filter, `at(WORDS)` passes the events whose
# line holds those words, `tail` is the event at an arrow's tail, and `lane` is a lane's name.
shows() {
    local found
    found=$(jq -c '. as $picture |
        def at($words): select(.line and
            (($picture.files[.line[0]].text / "\n")[.line[1] - 1] | contains($words)));
        def tail: .from as $from | $picture.events[] | select(.number == $from);
        def lane: $picture.lanes[.lane];'"$1" picture.json)
    [ "$found" = "$2" ] || {
        printf 'expected: %s\n   found: %s\n' "$2" "$found"
        return 1
    }
}
