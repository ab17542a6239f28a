# Copies gnuplot's SVG, and writes the lines of the file $CAUTION, if there is one, in a band above
# the picture. There they can cover nothing, whatever titles and panels a lab's plot has.
BEGIN {
    height = 16
    while (count < 4 && (getline line < ENVIRON["CAUTION"]) > 0) {
        gsub(/[^A-Za-z0-9 .,:]/, "", line)
        cautions[++count] = line
    }
    band = count * height + 6
}

count && !width && match($0, /viewBox="0 0 [0-9]+ [0-9]+"/) {
    split(substr($0, RSTART + 9, RLENGTH - 10), box, " ")
    width = box[3]
    sub(/viewBox="[^"]*"/, "viewBox=\"0 " (-band) " " width " " (box[4] + band) "\"")
}

count && /^<\/svg>/ {
    printf "<rect y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#fdecee\"/>\n", -band, width, band
    for (i = 1; i <= count; i++)
        printf "<text x=\"10\" y=\"%d\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#b00020\">%s</text>\n",
            i * height - band, cautions[i]
}

{ print }
