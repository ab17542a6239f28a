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
set offsets 0, 0, graph 0.1, 0
plot data using 1:2:($2 * $3 / 200) with yerrorlines title "schedule(static, chunk), plain stores", \
     data using 1:5:($5 * $6 / 200) with yerrorlines title "the same, atomic stores", \
     data using 1:8:($8 * $9 / 200) with yerrorlines title "your fill, timed alongside", \
     data using 1:4 with lines linetype 1 dashtype 2 title "ideal, plain: serial time / threads", \
     data using 1:7 with lines linetype 2 dashtype 2 title "ideal, atomic"
