set title "When the SMs finished their last task"
set xlabel "Time, in percent of that search"
set ylabel "SMs still at work, in percent"
set xrange [0:100]
set yrange [0:100]
plot for [rung = 2:5] data using rung:(100 - $1) with lines linetype rung - 1 title columnhead(rung)
