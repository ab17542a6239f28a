# The variables of make run, make check and make trace, for a week's Makefile and a lab's. main.c reads
# them. They hold a user's text, so they reach it through the environment, never in a recipe.

# A shell may have these names for another purpose, so they count only on the command line.
$(foreach name,FILE CHECKER FLAGS SECONDS SCHEDULES,\
    $(eval OWN_$(name) :=)$(eval export OWN_$(name))\
    $(if $(filter command line,$(origin $(name))),\
    $(eval OWN_$(name) := $$(value $(name)))$(eval unexport $(name))))

$(foreach name,ARGS NP SEED GPU MPICC MPIEXEC,$(eval override export $(name) := $$(value $(name))))
export CC
