subject = "the matrix from your file"
load "forms.gp"
