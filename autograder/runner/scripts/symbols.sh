#!/bin/sh
# symbols.sh needed|defined|all OBJECT...
# The global names that the objects use without defining them, or their strong definitions. With
# "all", each name of any kind, behind "needed", "defined" or "weak".
# nm would load every linker plugin first, which where clang is installed takes longer than compiling.
set -eu
wanted=$1
shift
table=$(LC_ALL=C readelf --syms --wide "$@")
printf '%s\n' "$table" | awk -v wanted="$wanted" '
    $5 != "GLOBAL" && $5 != "WEAK" { next }
    { kind = $(NF - 1) == "UND" ? "needed" : $5 == "GLOBAL" ? "defined" : "weak" }
    wanted == "all" { print kind, $NF }
    wanted == kind { print $NF }'
