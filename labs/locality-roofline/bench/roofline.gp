stats data using 6:7 nooutput
peak = STATS_max_x
bandwidth = STATS_max_y
stats data using 3 nooutput

set title "Roofline of one core (error bars: the spread of the runs)"
set xlabel "Arithmetic intensity (FLOP/byte)"
set ylabel "Performance (GFLOP/s)"
set logscale xy 2
set xrange [1.0 / 64:4 * (peak > bandwidth ? peak / bandwidth : 1)]
set yrange [STATS_min / 2:2 * peak]
set xtics ("1/64" 1.0 / 64, "1/32" 1.0 / 32, "1/16" 1.0 / 16, "1/8" 0.125, "1/4" 0.25, "1/2" 0.5, 1, 2, 4, 8, 16)
set key maxcolumns 2
names = "combine sums sweep"
plot bandwidth * x with lines linestyle 9 title sprintf("bandwidth roof, %.1f GB/s", bandwidth), \
     peak with lines linestyle 9 dashtype 3 title sprintf("compute roof, %.1f GFLOP/s", peak), \
     data using 2:5 with points linetype 7 pointtype 2 title "limit by your model", \
     for [i = 1:3] data every ::2 * i - 2::2 * i - 2 using 2:3:($3 * $4 / 200) with yerrorbars \
         linetype i pointtype 2 * i + 2 pointsize 1 title word(names, i) . ", starting code", \
     for [i = 1:3] data every ::2 * i - 1::2 * i - 1 using 2:3:($3 * $4 / 200) with yerrorbars \
         linetype i pointtype 2 * i + 3 pointsize 1 title word(names, i) . ", yours"
