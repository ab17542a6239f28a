#!/bin/sh
# demo.sh [MAKE-FLAG]...
# Generates a sample class from one lab's variants, grades it, and builds a week's folder.
set -eu
. autograder/tools/variants.sh
. autograder/rules/scripts/set-aside.sh
lab=${LAB:-producer-consumer}
demo=build/demo
list_labs >/dev/null
# A lab can tell what it needs only once there is a compiler.
sh autograder/tools/setup.sh demo
# shellcheck disable=SC2046 # one word for each need
sh autograder/tools/setup.sh demo $(make -s -C "labs/$lab" needs)
make "$@" build/labkit

checksums() {
    find "$demo" ! -type d ! -path "$demo/.written" -exec sha256sum {} + | LC_ALL=C sort
}

# People try things out in the last demo's folder.
if [ -e "$demo" ]; then
    if checksums | cmp -s - "$demo/.written"; then rm -rf "$demo"; else set_aside "$demo" ''; fi
fi
mkdir -m 700 "$demo"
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
written=$(build/labkit handouts --week "${WEEK:-2}" --out build/handouts)
echo "$written"
week=$(echo "$written" | sed 1q)
tar -C "$demo" -xzf "$week.tar.gz"
checksums >"$demo/.written"
labs=$demo/${week##*/}/labs
[ -d "$labs/$lab" ] || lab=$(basename "$(printf '%s\n' "$labs"/* | sed 1q)")

cat <<END

Open in a browser:  $PWD/$demo/grades/index.html
Who is who:         $demo/who-is-who.txt
Be a student:       cd $labs/$lab && make test
END
