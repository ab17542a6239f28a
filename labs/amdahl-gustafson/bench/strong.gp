set title "Strong scaling: the same problem on more threads"
set ylabel "Speedup (times the serial program)"
law(share, p) = amdahl(share, p)
other(share, p) = gustafson(share, p)
law_name = "Amdahl, f"
other_name = "Gustafson, f'"
symbol = "f"
load "laws.gnuplot"
