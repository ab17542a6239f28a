#!/bin/sh
# lint-layers.sh
# At the kit's root: checks that #include lines point one way, as autograder/README.md describes.
set -eu
. autograder/tools/sources.sh

# Each line: a file, and one that it includes.
includes=$(list_sources autograder common labs solutions | grep -E '\.(c|h|cu|hpp)$' |
    grep -vE '^autograder/(tests|tools)/' | awk '
    { files[NR] = $0; exists[$0] = 1 }
    END {
        for (n = 1; n <= NR; n++) {
            folder = files[n]
            sub(/[^\/]*$/, "", folder)
            while ((getline line < files[n]) > 0) {
                if (line !~ /^ *# *include *["<]/)
                    continue
                split(line, parts, /["<>]/)
                beside = folder parts[2]
                while (sub(/[^\/.]+\/\.\.\//, "", beside))
                    continue
                if (beside in exists && line ~ /"/)
                    print files[n], beside
                else if (("autograder/" parts[2]) in exists)
                    print files[n], "autograder/" parts[2]
            }
            close(files[n])
        }
    }')

# Anything may include common/ and its own part. The table says what else.
printf '%s\n' "$includes" | awk '
    function part(path) {
        if (!match(path, /^autograder\/(checkers\/)?[^\/]+/))
            return path ~ /^common\// ? "common" : "labs"
        return substr(path, length("autograder/") + 1, RLENGTH - length("autograder/"))
    }
    BEGIN {
        may["runner"] = may["grader"] = may["checkers/core"] = "^lib$"
        may["rules"] = "^(lib|checkers/core)$"
        may["checkers/memory"] = "^(lib|checkers/(core|threads))$"
        for_any_checker = "^(lib|checkers/core)$"
    }
    {
        from = part($1)
        to = part($2)
        allowed = from in may ? may[from] : from ~ /^checkers/ ? for_any_checker : "^$"
        if (to != from && to != "common" && to !~ allowed &&
            !(from == "grader" && $2 ~ /rules\/program\//) &&
            !(from == "labs" && to ~ /^checkers/ && (to != "checkers/core" || $2 ~ /core\/(blocks|failures|huge|leaks|shadow)\.h$/))) {
            print $1 " includes " $2 ", but " from " may not depend on " to "."
            failed = 1
        }
    }
    END { exit failed }'

# tsort names the members of any cycle: first of modules, which are NAME.c with NAME.h, then of folders.
printf '%s\n' "$includes" | grep ^autograder/ | sed -E 's/\.[a-z]+( |$)/\1/g' | tsort >/dev/null
printf '%s\n' "$includes" | grep ^autograder/ | sed -E 's#/[^/ ]+( |$)#\1#g' | tsort >/dev/null
