# Autolab runs this beside autograde.tar and the hand-in. The last line printed must be the scores.
.PHONY: all
all:
	@mkdir -p job && tar -xmf autograde.tar -C job && sh job/run.sh handin.tgz || \
	    printf '\n%s\n%s\n' 'Not graded: the autograder failed. Please tell the course staff.' \
	    '{"scores": {"Autograder": 0}}'
