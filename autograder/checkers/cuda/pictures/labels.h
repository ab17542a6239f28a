/* The words on the picture's events. They last until the next call. */
#ifndef LABKIT_CUDA_LABELS_H
#define LABKIT_CUDA_LABELS_H

#include "history.h"
#include "lib/trace.h"

void labels_for_work(struct trace_event *event, const struct entry *entry);

/* This adds the lanes' addresses too. */
void labels_for_request(struct trace_event *event, const struct shown_request *shown);

#endif
