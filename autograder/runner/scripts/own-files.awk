# Reads the paths of all files in $FOLDER, as find prints them, and picks those for own-files.sh.

# The path without "." and "..", or "" if it leaves the folder.
function normalise(path,    parts, count, depth, i, result) {
    count = split(path, parts, "/")
    for (i = 1; i <= count; i++) {
        if (parts[i] == ".." && --depth < 0)
            return ""
        if (parts[i] !~ /^\.?\.?$/)
            parts[++depth] = parts[i]
    }
    for (i = 1; i <= depth; i++)
        result = result (i > 1 ? "/" : "") parts[i]
    return result
}

function reach(path) {
    if (path in present && !(path in reached) && (path in sources || !(path in supplied))) {
        reached[path] = 1
        queue[++queued] = path
    }
}

# As the compiler does, it looks beside the including file first, then in the lab's folder.
function follow_includes(path,    file, folder, line, name, beside) {
    file = ENVIRON["FOLDER"] "/" path
    folder = path
    sub(/[^\/]*$/, "", folder)
    while ((getline line < file) > 0) {
        while (match(line, /#[ \t]*include[ \t]*"[^"\/][^"]*"/)) {
            name = substr(line, RSTART, RLENGTH - 1)
            line = substr(line, RSTART + RLENGTH)
            sub(/^[^"]*"/, "", name)
            beside = normalise(folder name)
            reach(beside in present ? beside : normalise(name))
        }
    }
    close(file)
}

function read_names(variable, set,    names, i) {
    for (i = split(ENVIRON[variable], names, " "); i > 0; i--)
        set[names[i]] = 1
}

{ present[paths[NR] = substr($0, 3)] = 1 }

END {
    read_names("LABKIT_FILES", sources)
    read_names("LABKIT_SUPPLIED", supplied)
    for (source in sources)
        reach(source)
    for (n = 1; n <= queued; n++)
        follow_includes(queue[n])
    for (n = 1; n <= NR; n++) {
        path = paths[n]
        if (!(path in sources) && !(path in supplied) && (path in reached || path ~ /\.(h|hpp|cuh|inc)$/))
            print path
    }
}
