set title "Requests that fit in the KV cache, on one trace"
set xlabel "Size of the cache (GiB)"
set ylabel "Requests"
set xtics 8
set yrange [0:*]
plot for [way = 2:4] data using 1:way with linespoints
