/* Recording a run for its picture. Every checker that draws adds its events here, and picture.h
 * makes the page. The recording has a fixed size and is shared with the process that started the
 * run, so it outlives a crash. A long run is folded as it goes: its start, its end, its faults and
 * the first visits of each lane to each line are kept. One thread records at a time. */
#ifndef LABKIT_TRACE_H
#define LABKIT_TRACE_H

#include "trace_event.h"

/* Whether a picture is wanted. Nothing below but trace_open may be called unless it is. */
extern bool trace_wanted;

/* Joins the recording that the environment names, if it does. Child processes share it. */
void trace_open(void);

/* Forgets all events and lanes. The subject says which run follows, as in "Schedule 4". */
void trace_restart(enum trace_clock clock, const char *subject);
void trace_set_subject(const char *subject);

/* Lanes are drawn in the order of their numbers, and only those that have an event. */
void trace_name_lane(uint32_t lane, const char *name);

/* Returns the event's number, which counts from 1. It takes no heap. Add events in the order of
 * their times, so that the start and the end that are kept are the run's. */
uint64_t trace_add(const struct trace_event *event);

/* The number of the lane's latest event, or 0. */
uint64_t trace_latest(uint32_t lane);

/* What the checker made of a whole program. In a test, the runner knows that. */
void trace_set_verdict(bool is_fault, const char *text);

#endif
