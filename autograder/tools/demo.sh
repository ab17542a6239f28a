#!/bin/sh
# Generates a sample class from one lab's variants, grades it, and builds a week's folder.
set -eu
. autograder/tools/variants.sh
lab=${LAB:-producer-consumer}
demo=build/demo
list_labs >/dev/null

rm -rf "$demo"
mkdir -p "$demo"
count=0
for variant in $(list_variants "$lab"); do
    count=$((count + 1))
    student=$(printf 's%03d' "$count")
    write_variant "$lab" "$variant" "$demo/class/$student"
    echo "$student $variant" >>"$demo/who-is-who.txt"
done
echo "Made a class of $count from the reference, the skeleton, the alternatives and the mistakes."

# The code is all our own, so it is safe to grade where bubblewrap cannot start.
build/labkit grade "$demo/class" --lab "$lab" --out "$demo/grades" --allow-weak-isolation
echo
build/labkit handouts --week "${WEEK:-2}" --out build/handouts

cat <<END

Open in a browser:  $PWD/$demo/grades/index.html
Who is who:         $demo/who-is-who.txt
Be a student:       cd build/handouts/week-*/labs/$lab && make test
END
