#!/bin/sh
# moved.sh FILE...
# In a lab of a week's folder. An update cannot delete files, so it leaves at the top level those that
# it now supplies in bench/. This removes each, unless the student has changed it.
set -u
for file; do
    original=../../autograder/originals/labs/$LABKIT_LAB/$file
    if cmp -s "$original" "$file"; then
        rm -f "./$file"
    elif [ -e "$file" ]; then
        printf '%s\n' "Warning. The update of this week moved $file to bench/$file, and only that is used now." \
            "  You had changed $file, so it was kept. Make your changes again in bench/$file." >&2
    fi
    rm -f "$original"
done
exit 0
