/* Dates as Moodle writes them in other languages. */
#ifndef LABKIT_TRANSLATED_DATES_H
#define LABKIT_TRANSLATED_DATES_H

/* "Dienstag, 3. November 2026, 09:05" in words that moment_read takes, to free; or NULL. It needs a
 * weekday, and every word from one language: "listopada" is November in Polish, but October in
 * Croatian. */
char *translated_date(const char *typed);

#endif
