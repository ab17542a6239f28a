# The commands for all of this week's labs. Each lab's own Makefile has more: see `make help` there.

MAKEFLAGS += --no-print-directory
SCRIPTS := autograder/rules/scripts
include autograder/rules/program/variables.mk
.PHONY: test watch run check trace program-tool submit restore keep doctor clean help

test: ## your progress in each lab, task by task
	+@total=0; for lab in $(LABS); do \
	    printf '== %s ==\n' "$$lab"; rm -f "labs/$$lab/build/score"; \
	    $(MAKE) -C "labs/$$lab" progress && total=$$((total + $$(cat "labs/$$lab/build/score"))); echo; \
	done; echo "This week: $$total/$(TOTAL)"; [ $$total -eq $(TOTAL) ]

watch: ## test a lab again whenever you save one of its files
	+@sh $(SCRIPTS)/watch.sh $(LABS:%=labs/%)

run: ## build a program of your own, FILE=mine.c, and run it; ARGS=words, FLAGS=-O2, NP=n ranks
check: ## look for faults in FILE=mine.c; SEED=n replays, CHECKER=name chooses the checker
trace: ## that check, with a picture of the run in trace.html
run check trace: program-tool
	@labs/$(firstword $(LABS))/build/harness/program-tool $@ .
program-tool:
	+@$(MAKE) -C labs/$(firstword $(LABS)) $@

submit: ## pack your files of every lab to hand in
	+@sh $(SCRIPTS)/submit.sh $(WEEK) $(LABS:%=labs/%)

restore: ## get your work back, if unpacking the week again overwrote it
doctor: ## what the labs need and this machine lacks
clean: ## remove what was built; your files and plots stay
restore keep doctor clean:
	$(if $(filter clean,$@),@rm -rf build/run)
	@status=0; for lab in $(LABS); do \
	    printf '\n== %s ==\n\n' "$$lab"; $(MAKE) -C "labs/$$lab" $@ || status=1; \
	done; exit $$status

help: ## this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-8s %s\n", $$1, $$2 }' Makefile
	@echo; echo "To work on one lab:"
	@printf '  cd labs/%s && make help\n' $(LABS)
