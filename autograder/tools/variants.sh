# shellcheck shell=sh
# Sourced, at the kit's root. The labs, and the variants of each: "reference", "skeleton",
# "mistakes/NAME" and "alternatives/NAME".

# Every lab, or just $LAB.
list_labs() {
    if [ -n "${LAB:-}" ] && [ ! -f "labs/$LAB/Makefile" ]; then
        printf 'LAB=%s: there is no such folder in labs/.\n' "$LAB" >&2
        return 2
    fi
    for makefile in labs/*/Makefile; do
        name=$(basename "$(dirname "$makefile")")
        [ "${LAB:-$name}" != "$name" ] || echo "$name"
    done
}

# list_variants LAB
list_variants() (
    printf '%s\n' reference skeleton
    cd "solutions/$1" || exit
    for path in alternatives/* mistakes/*.patch; do
        [ ! -e "$path" ] || echo "${path%.patch}"
    done
)

# student_files LAB
student_files() {
    make -s -C "labs/$1" student-files
}

# write_variant LAB VARIANT FOLDER
# An alternative holds only the files in which it differs from the reference.
write_variant() (
    mkdir -p "$3" || exit
    for file in $(student_files "$1"); do
        source=solutions/$1/$file
        [ "$2" != skeleton ] || source=labs/$1/$file
        [ ! -f "solutions/$1/$2/$file" ] || source=solutions/$1/$2/$file
        cp "$source" "$3/" || exit
    done
    case $2 in
    mistakes/*) patch -s -f -p1 --fuzz=0 --no-backup-if-mismatch -d "$3" <"solutions/$1/$2.patch" ;;
    esac
)

# patch_field LAB VARIANT FIELD: the value of a line "FIELD: value" above a mistake's diff.
patch_field() {
    sed -n "/^--- /q; s/^$3: //p" "solutions/$1/$2.patch"
}

# has_program FILE...: whether the lab $lab has one of those, in bench/ or at its top level.
has_program() {
    for file; do
        if [ -s "labs/${lab:?}/bench/$file" ] || [ -s "labs/$lab/$file" ]; then return 0; fi
    done
    return 1
}
