set title "Model of invented chips: the cheapest placement of seven tasks"
set xlabel "Deadline (s): a chip has no point where it would be late"
set ylabel "Energy until the deadline (J)"
set xrange [0:*]
set yrange [0:*]
on_time(joules) = joules < 1e30 ? joules : NaN
plot for [chip = 2:4] data using 1:(on_time(column(chip))) with linespoints linetype chip - 1 \
    title columnhead(chip)
