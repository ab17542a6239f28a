#!/bin/sh
# gather.sh
# In a lab's folder, for submit.sh: copies the sources, own headers, answers, documents and plots to
# $LABKIT_WORK/gathered/LAB. What it prints is shown after the archive's contents.
set -eu
scripts=${0%/*} lab=$LABKIT_LAB work=$LABKIT_WORK
into=$work/gathered/$lab
# shellcheck source=autograder/rules/bench/plots.sh
. "$scripts/../bench/plots.sh"
exec >>"$work/remarks"

# put FILE PATH
put() {
    install -D -m 644 "$1" "$into/$2"
}

is_document() {
    case $(printf %s "$1" | tr '[:upper:]' '[:lower:]') in
    readme.* | \~* | *\~) return 1 ;;
    *.pdf | *.docx | *.doc | *.odt | *.rtf | *.pages | *.tex | *.ipynb) ;;
    *.xlsx | *.ods | *.pptx | *.odp | *.png | *.jpg | *.jpeg | *.gif | *.webp | *.heic) ;;
    answers*.md | answers*.txt | report*.md | report*.txt) ;;
    *) return 1 ;;
    esac
}

for file in $LABKIT_FILES answers.md; do
    if [ ! -f "$from/$file" ]; then
        printf '%s of %s is missing.\n' "${from#./}/$file" "$lab" >>"$work/missing"
        continue
    fi
    put "$from/$file" "$file"
    if [ "$from" = . ] && [ -f ".history/overwritten/$file" ]; then
        echo "$lab: your work in $file was overwritten. Run make restore, or make keep." >>"$work/faults"
    fi
done
# Without a compiler there is no driver to follow #include lines, but work must still be handed in.
list_headers() {
    (cd "$from" && find . -name '.?*' -prune -o -name build -prune -o -path ./tests -prune -o -type f -print) |
        sed -nE 's#^\./(.*\.(h|hpp|cuh|inc))$#\1#p' | while IFS= read -r path; do
        case " $LABKIT_SUPPLIED " in *" $path "*) ;; *) printf '%s\n' "$path" ;; esac
    done
}

own=$(if [ -x "$LABKIT_DRIVER" ]; then "$LABKIT_DRIVER" own-files; else list_headers; fi)
[ -z "$own" ] || printf '%s\n' "$own" | while IFS= read -r path; do put "$from/$path" "$path"; done

left_out=
for file in "$from"/*; do
    name=${file##*/}
    if [ ! -f "$file" ] || [ -e "$into/$name" ]; then continue; fi
    case " $LABKIT_SUPPLIED " in *" $name "*) continue ;; esac
    case $name in *-handin.tar.gz | *\~) continue ;; esac
    if is_document "$name"; then put "$file" "$name"; else left_out="$left_out $name"; fi
done
[ -z "$left_out" ] || printf 'Left out of %s:%s\n' "$lab" "$left_out"

set -- "$from"/plots/*
[ "$plots" = plots ] || set -- "$@" "$plots"/*
for plot; do
    case $plot in
    *.svg | *.csv) put "$plot" "plots/${plot##*/}" ;;
    esac
done
if [ ! -d "$into/plots" ] && [ -n "$LABKIT_BENCH" ]; then
    echo "$lab has no plots: \"make bench\" makes them."
fi
if grep -qs '^_Your answer._' "$into/answers.md"; then
    echo "$lab's answers.md still has a question without an answer."
fi
