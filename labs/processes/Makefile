LAB := processes
FILES := children.c series.c pipes.c shared.c threaded.c

# In the tests, these calls pass through tests/spy.h on their way to the C library.
WATCHED := fork wait waitpid waitid read sem_init pthread_create pthread_join
STUDENT_LIBRARIES := $(WATCHED:%=-Wl,--wrap=%)

include ../../common/lab.mk
