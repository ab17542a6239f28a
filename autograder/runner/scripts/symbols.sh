#!/bin/sh
# symbols.sh needed|defined OBJECT
# The global names that an object uses without defining them, or its strong definitions, sorted.
# nm would load every linker plugin first, which where clang is installed takes longer than compiling.
set -eu
LC_ALL=C readelf --syms --wide "$2" | awk -v wanted="$1" '
    $5 != "GLOBAL" && $5 != "WEAK" { next }
    $(NF - 1) == "UND" { if (wanted == "needed") print $NF; next }
    wanted == "defined" && $5 == "GLOBAL" { print $NF }' | LC_ALL=C sort
