set title "One job on more threads: MODEL (measured times, invented power)"
load "threads.gnuplot"
