# Lists each kernel in a file of PTX, with its loads, stores, multiply-adds and barriers.

/^(\.[a-z]+ )*\.entry / {
    kernel = $0
    sub(/.*\.entry /, "", kernel)
    sub(/\(.*/, "", kernel)
    print "  " kernel
}

# An instruction may follow a predicate, such as @%p1.
kernel != "" {
    name = $1 ~ /^@/ ? $2 : $1
    if (name ~ /^(ld|st|atom|red|shfl|fma|bar)\./ && name !~ /\.param/)
        count[name]++
}

kernel != "" && /^}/ {
    sorted = "LC_ALL=C sort -k 2"
    fflush()
    for (name in count)
        printf "  %6d %s\n", count[name], name | sorted
    close(sorted)
    split("", count)
    kernel = ""
}
