/* Keeps a test from the processes that judge it, although they run as the same user. */
#ifndef LABKIT_SECCOMP_H
#define LABKIT_SECCOMP_H

/* From here on, neither the caller nor anything that it starts can signal, trace or set limits on
 * the caller's ancestors. Such a call fails with EPERM. Where the kernel has no seccomp, as under
 * an emulator, this does nothing. */
void seccomp_shield_ancestors(void);

#endif
