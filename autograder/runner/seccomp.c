/* A seccomp filter that refuses the calls by which one process can reach another. */
#include "seccomp.h"

#include "lib/snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/sockios.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#if defined(__x86_64__) || defined(__aarch64__)

enum {
#ifdef __x86_64__
    NATIVE_ARCH = (int)AUDIT_ARCH_X86_64,
#else
    NATIVE_ARCH = (int)AUDIT_ARCH_AARCH64,
#endif
    FIRST_X32_CALL = 0x40000000,
    /* These have one number on every processor, and are newer than some headers. */
    PIDFD_SEND_SIGNAL = 424,
    PIDFD_OPEN = 434,
    MAX_ANCESTORS = 16,
    MAX_INSTRUCTIONS = 1024,
    REFUSE = SECCOMP_RET_ERRNO | EPERM
};

struct filter {
    struct sock_filter code[MAX_INSTRUCTIONS];
    unsigned short length;
};

static void add(struct filter *filter, int operation, uint32_t value, size_t if_so, size_t if_not)
{
    filter->code[filter->length++] =
        (struct sock_filter){(uint16_t)operation, (uint8_t)if_so, (uint8_t)if_not, value};
}

static void load(struct filter *filter, size_t offset)
{
    add(filter, BPF_LD | BPF_W | BPF_ABS, (uint32_t)offset, 0, 0);
}

/* Refuses the call if that argument, as an int, is one of the values; or always, if there are none.
 */
static void refuse(struct filter *filter, uint32_t call, size_t argument, const int *values,
                   size_t count)
{
    load(filter, offsetof(struct seccomp_data, nr));
    add(filter, BPF_JMP | BPF_JEQ, call, 0, count + 2);
    load(filter, offsetof(struct seccomp_data, args) + argument * sizeof(uint64_t));
    for (size_t i = 0; i < count; i++)
        add(filter, BPF_JMP | BPF_JEQ, (uint32_t)values[i], count - 1 - i, i + 1 == count);
    add(filter, BPF_RET, REFUSE, 0, 0);
}

/* Under another instruction set, the calls have other numbers. */
static void refuse_foreign_calls(struct filter *filter)
{
    load(filter, offsetof(struct seccomp_data, arch));
    add(filter, BPF_JMP | BPF_JEQ, (uint32_t)NATIVE_ARCH, 0, 2);
    load(filter, offsetof(struct seccomp_data, nr));
    add(filter, BPF_JMP | BPF_JGE, FIRST_X32_CALL, 0, 1);
    add(filter, BPF_RET, SECCOMP_RET_ERRNO | ENOSYS, 0, 0);
}

void seccomp_shield_ancestors(void)
{
    /* -1 means every process, and another negative number a group. */
    int targets[2 * MAX_ANCESTORS + 1] = {-1};
    size_t count = 1;
    for (pid_t id = getppid(); id > 0 && count < sizeof targets / sizeof *targets;
         id = snapshot_parent(id)) {
        const pid_t group = getpgid(id);
        targets[count++] = id;
        targets[count++] = group > 0 ? -group : -1;
    }

    static struct filter filter;
    static const uint32_t calls[] = {
        SYS_kill,      SYS_tkill,  SYS_tgkill,           SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo,
        SYS_prlimit64, PIDFD_OPEN, SYS_process_vm_writev};
    refuse_foreign_calls(&filter);
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
        refuse(&filter, calls[i], 0, targets, count);
    refuse(&filter, SYS_ptrace, 1, targets, count);
    refuse(&filter, PIDFD_SEND_SIGNAL, 0, NULL, 0);
    /* The owner of a descriptor is signalled when it is ready. */
    refuse(&filter, SYS_fcntl, 1, (const int[]){F_SETOWN, F_SETOWN_EX}, 2);
    refuse(&filter, SYS_ioctl, 1, (const int[]){FIOSETOWN, SIOCSPGRP}, 2);
    add(&filter, BPF_RET, SECCOMP_RET_ALLOW, 0, 0);

    /* Without the flag, older kernels would slow the test to guard against speculation. */
    const struct sock_fprog program = {filter.length, filter.code};
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &program);
}

#else

void seccomp_shield_ancestors(void)
{
}

#endif
