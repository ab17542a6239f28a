# Reads two CSV files of counts pasted side by side. Fails unless each launch has the same kernel, and
# sectors per request and wavefronts within 5%. With merged=1, the checker may count more wavefronts,
# since nvcc merges the shared loads, but not fewer.

function ratio(amount, requests) {
    return requests ? amount / requests : 0
}

function near(measured, modelled) {
    return modelled >= 0.95 * measured && modelled <= 1.05 * measured
}

BEGIN { FS = "," }

NR > 1 && !(NF == 14 && $1 == $8 && near(ratio($3, $2), ratio($10, $9)) &&
            near(ratio($5, $4), ratio($12, $11)) &&
            (near($6, $13) || merged && $6 > 0 && $13 > $6)) { differs = 1 }

END { exit differs || NR < 2 }
