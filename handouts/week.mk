# Runs a command in each of this week's labs. Each lab's own Makefile has more: see `make help` there.

MAKEFLAGS += --no-print-directory
.PHONY: test doctor clean help

test doctor clean:
	@status=0; for lab in $(LABS); do \
	    printf '\n== %s ==\n\n' "$$lab"; $(MAKE) -C "labs/$$lab" $@ || status=1; \
	done; exit $$status

help:
	@echo "Here, make test, make doctor and make clean cover every lab. To work on one:"
	@printf '  cd labs/%s && make help\n' $(LABS)
