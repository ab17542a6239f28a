# The ticket lock can cost thousands of times more than the rest, so the axis is fitted to them.
most = 0
do for [column in "2 3 5 6 7"] {
    stats data using int(column) nooutput
    most = STATS_max > most ? STATS_max : most
}
set title "CPU time as threads outnumber cores (the ticket lock may run off the top)"
set xlabel "Threads"
set ylabel "CPU time (ns a section)"
set logscale x 2
set yrange [0:1.2 * most]
plot for [column = 2:7] data using 1:column with linespoints, \
     data using 1:8 with lines linestyle 9 title "floor: bare atomic"
