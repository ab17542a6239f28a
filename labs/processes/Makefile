LAB := processes
FILES := children.c series.c pipes.c shared.c threaded.c
LEAKS := fail

# In the tests, these calls pass through tests/wrappers.h on their way to the C library.
WATCHED := fork wait waitpid waitid read sem_init pthread_create pthread_join sleep usleep nanosleep \
    sched_yield posix_spawnp
STUDENT_LIBRARIES := $(WATCHED:%=-Wl,--wrap=%)

include ../../common/lab.mk
