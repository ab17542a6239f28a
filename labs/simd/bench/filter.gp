# On random data, the best that a predictor can do is to bet on the commoner outcome every time.
stats data using ($1 == 0 ? $2 : NaN) name "none" nooutput
stats data using ($1 == 50 ? $2 : NaN) name "half" nooutput
model(p) = none_max + (half_max - none_max) * (p < 50 ? p : 100 - p) / 50.0

set title "Keeping the values above a limit, with and without a branch"
set xlabel "Values that pass (%)"
set ylabel "Time for one value (ns)"
set xrange [0:100]
set yrange [0:*]
set samples 101
plot data using 1:2 with linespoints linetype 2 title "with an if", \
     data using 1:3 with linespoints linetype 1 title "your keep_above", \
     model(x) with lines linestyle 9 title "a miss for each rarer outcome, fitted at 0% and 50%"
