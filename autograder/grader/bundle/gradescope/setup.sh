#!/bin/bash
# Gradescope runs this once, as root, to make its image. It builds labkit and grades the reference,
# so that an image which cannot grade fails now, and not on a student's hand-in.
set -euo pipefail
source=${AUTOGRADER_ROOT:-/autograder}/source
chmod go-rwx "$source"
cd "$source/kit"

sh autograder/tools/setup.sh grade
command -v make >/dev/null || apt-get install -y -qq make
make -j2 build/labkit

lab=$(basename labs/*)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/class/reference"
find "solutions/$lab" -maxdepth 1 -type f -exec cp -t "$work/class/reference" {} +
build/labkit grade "$work/class" --lab "$lab" --out "$work/out" -j 1 --allow-weak-isolation
