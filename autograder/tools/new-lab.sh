#!/bin/sh
# Makes labs/$NAME and solutions/$NAME from the template, which is a small lab that works.
set -eu
template=autograder/tools/template
LC_ALL=C

refuse() {
    printf '%s\n' "$1" >&2
    exit 2
}

case ${NAME:-} in
'') refuse 'Give the lab a name: make new-lab NAME=prefix-sums' ;;
[!a-z]* | *[!a-z0-9-]* | *-)
    refuse "NAME=$NAME: use small letters, digits and hyphens between them, and start with a letter."
    ;;
build | plots | solution) refuse "NAME=$NAME: the kit keeps that name for a folder of its own." ;;
esac
[ ${#NAME} -le 40 ] || refuse "NAME=$NAME: use 40 characters at most."
for folder in "labs/$NAME" "solutions/$NAME"; do
    if [ -e "$folder" ] || [ -L "$folder" ]; then refuse "$folder is there already. Nothing was changed."; fi
done

cp -R "$template/labs/sample" "labs/$NAME"
cp -R "$template/solutions/sample" "solutions/$NAME"
ln -s "../../solutions/$NAME" "labs/$NAME/solution"
sed -i "s/^LAB := .*/LAB := $NAME/" "labs/$NAME/Makefile"
cat <<END
Made labs/$NAME and solutions/$NAME: a small lab to turn into your own, with labs/README.md as guide.

  Try it:       make -C labs/$NAME test
  Check it:     make test LAB=$NAME
  Hand it out:  add $NAME to a week's labs in handouts/course.ini
END
