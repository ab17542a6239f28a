set title "Speedup of a wavefront against the side of its tiles"
set xlabel "Side of a tile (cells)"
set ylabel "Speedup over one thread"
set logscale x 2
set yrange [0:*]
set offsets 0, 0, graph 0.08, 0
plot data using 1:4 with linespoints title "measured", \
     data using 1:5 with lines linestyle 9 title "at most: min(p, W / L)", \
     data using 1:6 with lines linetype 3 dashtype 3 title "greedy, at least, if scheduling were free"
