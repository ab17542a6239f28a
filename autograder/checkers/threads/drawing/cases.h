/* A test may try many cases in one schedule, and a picture shows one: that which fails, or else the
 * one that teaches most. A case starts at a check_trying when no other thread is at work. Call
 * these only if trace_wanted. */
#ifndef LABKIT_CASES_H
#define LABKIT_CASES_H

/* At the start of each schedule, before its first thread. */
void cases_begin(void);

void cases_note_trying(const char *text);

/* The current case is what the test is about, so it comes before those that are not. */
void cases_prefer(void);

/* As in "Schedule 4, while filling the queue". It lasts until the next phrase_format. */
const char *cases_subject(void);

#endif
