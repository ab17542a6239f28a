/* Keeps the start and the end of what a test prints. */
#include "capture.h"

#include <inttypes.h>

void capture_add(struct capture *capture, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++, capture->total++) {
        if (capture->total < CAPTURE_START_BYTES)
            capture->start[capture->total] = bytes[i];
        else
            capture->end[capture->total % CAPTURE_END_BYTES] = bytes[i];
    }
}

void capture_write(const struct capture *capture, struct text *text)
{
    struct text kept = {0};
    uint64_t at = capture->total < CAPTURE_START_BYTES ? capture->total : CAPTURE_START_BYTES;
    text_add_bytes(&kept, capture->start, at);
    if (capture->total - at > CAPTURE_END_BYTES) {
        text_printf(&kept, "\n[%" PRIu64 " bytes left out]\n",
                    capture->total - at - CAPTURE_END_BYTES);
        at = capture->total - CAPTURE_END_BYTES;
    }
    for (; at < capture->total; at++)
        text_add_bytes(&kept, &capture->end[at % CAPTURE_END_BYTES], 1);
    text_add_printable(text, kept.bytes, kept.length);
    text_free(&kept);
}
