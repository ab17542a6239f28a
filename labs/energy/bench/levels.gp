set title "Model of invented cores: 12 billion instructions, due in 12 s"
set xlabel "Frequency (GHz): crawling at the left, racing at the right"
set ylabel "Energy until the deadline (J)"
set xrange [0.4:3.1]
set yrange [0:*]
plot for [core = 2:4] data using 1:core with linespoints linetype core - 1
