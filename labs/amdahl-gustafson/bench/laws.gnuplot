# Draws for strong.gp and weak.gp, which choose and name law(share, p) and other(share, p). All
# figures come from the table, so it may have been written on any machine.
amdahl(f, p) = 1 / (f + (1.0 - f) / p)
gustafson(f, p) = f + (1.0 - f) * p

set terminal svg size 820,640 dynamic font "sans-serif,14" background "white" noenhanced
stats data using "threads" name "threads" nooutput
stats data using "share" name "share" nooutput

array dialled[threads_records]
array fitted[threads_records]
count = 0
previous = -1
while (previous < share_max) {
    stats data using (column("share") > previous ? column("share") : NaN) nooutput
    previous = STATS_min
    count = count + 1
    dialled[count] = previous
    fitted[count] = NaN
    if (threads_max > 1) {
        stats data using (column("share") == previous ? column("fitted") : NaN) nooutput
        fitted[count] = STATS_min
    }
}

stats data using "low" name "low" nooutput
stats data using "high" name "high" nooutput
right = threads_max > 32 ? 2 * threads_max : 64
set logscale xy 2
set xrange [0.9:right]
set yrange [(low_min < 0.9 ? 0.9 * low_min : 0.8):(high_max > right ? high_max : right)]
set xlabel sprintf("Threads (measured up to %d; beyond that, the curves are predictions)", threads_max)
set key below vertical maxrows count + 1 font ",11"
set samples 200
set pointintervalbox 0.01

from_one(p) = p >= 1 ? 1 : NaN
of(i, value) = column("share") == dialled[i] ? value : NaN
plot for [i = 1:count] data using (of(i, column("threads"))):"speedup":"low":"high" \
         with yerrorbars linetype i title sprintf("measured, %s = %.2f", symbol, dialled[i]), \
     keyentry with lines linecolor "white" title "(bars: from the quartiles)", \
     for [i = 1:count] from_one(x) * law(dialled[i], x) \
         with lines linetype i linewidth 1.5 title sprintf("%s = %.2f", law_name, dialled[i]), \
     from_one(x) * other(share_max, x) \
         with lines linestyle 9 dashtype 3 title sprintf("%s = %.2f", other_name, share_max), \
     for [i = 1:(threads_max > 1 ? count : 0)] from_one(x) * law(fitted[i], x) \
         with lines linetype i dashtype 2 title sprintf("fitted %s = %.3f", symbol, fitted[i])
