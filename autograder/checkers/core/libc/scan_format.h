/* Reads the format of a scanf that has succeeded that far, one argument at a time. */
#ifndef LABKIT_SCAN_FORMAT_H
#define LABKIT_SCAN_FORMAT_H

enum scan_target {
    SCAN_END,    /* There is no further argument, or they are numbered. */
    SCAN_STRING, /* An array of char, which gets a terminator. */
    SCAN_COUNT,  /* For %n, which scanf does not count as an item. */
    SCAN_OTHER
};

/* Moves *format past the next conversion that takes an argument. */
enum scan_target scan_format_next(const char **format);

#endif
