set title "Weak scaling: the problem grows with the threads"
set ylabel "Scaled speedup (times the serial program)"
law(share, p) = gustafson(share, p)
other(share, p) = amdahl(share, p)
law_name = "Gustafson, f'"
other_name = "Amdahl, f"
symbol = "f'"
load "laws.gnuplot"
