set title "One job on more threads: measured with RAPL"
load "threads.gnuplot"
