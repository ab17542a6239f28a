set title "One job on more threads: MOCK counters, not a processor's"
load "threads.gnuplot"
