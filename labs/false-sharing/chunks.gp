set title "An uneven loop against its chunk size (bars: distance between quartiles)"
set xlabel "Chunk (cells of 4 bytes)"
set ylabel "Time for one cell (ns)"
set format x "%.0f"
stats data using 1 nooutput
set xrange [0.7:1.5 * STATS_max]
set logscale x 16
unset mxtics
set yrange [0:*]
set arrow from 16, graph 0 to 16, graph 1 nohead linestyle 9 dashtype 3
set label "one cache line: 16 cells" at 16, graph 0.05 offset 0.7, 0
plot data using 1:2:($2 * $3 / 200) with yerrorlines title "schedule(static, chunk)", \
     data using 1:4:($4 * $5 / 200) with yerrorlines linetype 3 title "your fill, timed alongside", \
     data using 1:6 with lines linestyle 9 title "ideal: serial time / threads"
