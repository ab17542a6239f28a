set title "Per-thread counters against their padding (bars: distance between quartiles)"
set xlabel "Stride: from one 24-byte record to the next (bytes)"
set ylabel "Time for one add (ns)"
set xrange [16:200]
set xtics 16
set yrange [0:*]
set offsets 0, 0, graph 0.1, 0
set arrow from 64, graph 0 to 64, graph 1 nohead linestyle 9
set label "one cache line: 64 bytes" at 64, graph 0.97 offset 0.7, 0
plot data using 1:2:($2 * $3 / 200) with yerrorlines title "array starts a line", \
     data using 1:4:($4 * $5 / 200) with yerrorlines title "array starts 48 bytes in", \
     data using 1:6:($6 * $7 / 200) with yerrorlines title "your counters, timed alongside", \
     data using 1:($8 > 0 ? $2 : NaN) with points linetype 7 pointtype 6 pointsize 1.6 \
         title "records_share predicts sharing", \
     data using 1:($9 > 0 ? $4 : NaN) with points linetype 7 pointtype 6 pointsize 1.6 notitle
