# Draws for the three threads-*.gp, whose titles say where the figures come from.
stats data using 1 name "threads" nooutput
set xlabel "Threads"
set ylabel "Energy of the job (J)"
set y2label "Power (W)"
set border 11
set y2tics
set logscale x 2
set xrange [0.9:1.1 * threads_max]
set yrange [0:*]
set y2range [0:*]
plot data using 1:4:xticlabels(1) with linespoints, \
     data using 1:3 axes x1y2 with linespoints title columnhead(3)." (right axis)"
