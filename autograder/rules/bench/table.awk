# Checks a benchmark's table, and undoes what a spreadsheet or an editor may have done to it: a
# byte-order mark, other line ends, quotes, blank rows, and semicolons or tabs with decimal commas.
function refuse(why) {
    printf "%s:%d: %s\n", ENVIRON["TABLE"], (line ? line : 1), why > "/dev/stderr"
    failed = 1
    exit 1
}

# A plot picks its columns by position. $OWN_TABLE is the table that make bench wrote here, if any.
function check_order(headings, count,    row, own, i, known) {
    if ((getline row < ENVIRON["OWN_TABLE"]) <= 0 || split(row, own, ",") != count)
        return
    for (i = 1; i <= count; i++)
        known[own[i]] = 1
    for (i = 1; i <= count; i++)
        if (!(headings[i] in known))
            return
    for (i = 1; i <= count; i++)
        if (headings[i] != own[i])
            refuse("the columns must be in this order: " row)
}

function take(row,    cells, count, i, out) {
    line++
    if (row ~ /^[,; \t"]*$/ || row ~ /^(#|sep=)/)
        return
    if (!width)
        separator = row ~ /;/ ? ";" : row ~ /\t/ ? "\t" : ","
    count = split(row, cells, separator)
    for (i = 1; i <= count; i++)
        gsub(/^[ "]+|[ "]+$/, "", cells[i])
    while (cells[count] == "" && count > width)
        count--
    if (width && count != width)
        refuse("this row has " count " cells, but there are " width " headings.")
    for (i = 1; i <= count; i++) {
        if (width && cells[i] ~ /\./)
            points = 1
        if (width && sub(/,/, ".", cells[i]))
            commas = 1
        if (points && commas)
            refuse("both points and commas are used in numbers. Save it without thousands separators.")
        is_number = tolower(cells[i]) ~ /^[-+]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?|nan|inf)$/
        if (width && !is_number)
            refuse("cell " i " is not a number.")
        if (!width && (is_number || count < 2 || cells[i] ~ /[^ -~]|[,`]/))
            refuse("expected the headings that make bench wrote, in plain text.")
        out = out (i > 1 ? "," : "") cells[i]
    }
    if (!width)
        check_order(cells, count)
    rows += width > 0
    width = count
    print out
}

NR == 1 && /^(\377\376|\376\377)/ { line = 1; refuse("this is UTF-16. Save it as CSV in UTF-8.") }
NR == 1 { sub(/^\357\273\277/, "") }
{
    sub(/\r+$/, "")
    pieces = split($0, piece, "\r")
    if (pieces == 0)
        line++
    for (n = 1; n <= pieces; n++)
        take(piece[n])
}
END { if (!failed && rows == 0) refuse("there are no rows of figures.") }
