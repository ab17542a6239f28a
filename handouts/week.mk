# The commands for all of this week's labs. Each lab's own Makefile has more: see `make help` there.

MAKEFLAGS += --no-print-directory
SCRIPTS := autograder/runner/scripts
.PHONY: test watch submit doctor clean help

test: ## your progress in each lab, task by task
	+@sh $(SCRIPTS)/progress.sh $(LABS)

watch: ## test a lab again whenever you save one of its files
	+@sh $(SCRIPTS)/watch.sh $(LABS:%=labs/%)

submit: ## pack your files of every lab to hand in
	+@sh $(SCRIPTS)/submit.sh $(WEEK) $(LABS:%=labs/%)

doctor: ## what the labs need and this machine lacks
clean: ## remove what was built; your files and plots stay
doctor clean:
	@status=0; for lab in $(LABS); do \
	    printf '\n== %s ==\n\n' "$$lab"; $(MAKE) -C "labs/$$lab" $@ || status=1; \
	done; exit $$status

help: ## this list
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-7s %s\n", $$1, $$2 }' Makefile
	@echo; echo "To work on one lab:"
	@printf '  cd labs/%s && make help\n' $(LABS)
