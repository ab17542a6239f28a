set title "Time for one product with " . (exists("subject") ? subject : "a skewed matrix")
set xlabel "Form"
set ylabel "Time (ms)"
set xtics ("spmv_csr, 1 thread" 1, "spmv_coo" 2, "spmv_csr" 3, "by rows" 4, "by non-zeros" 5)
set xrange [0.4:5.6]
set yrange [0:*]
set offsets 0, 0, graph 0.05, 0
set boxwidth 0.6
set style fill solid 0.35
plot data using 1:2 with boxes linetype 1 title "measured median", \
     data using 1:2:7:8 with yerrorbars linetype 1 title "quartiles", \
     data using 1:6 with lines linestyle 9 title "one thread's time / threads"
