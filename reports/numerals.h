/* Numbers and times as the pages write them. */
#ifndef REPORTS_NUMERALS_H
#define REPORTS_NUMERALS_H

/* A number in words, as a value that lives to the end of the expression. */
typedef struct {
    char text[32];
} Numeral;

Numeral in_full(double number);              /* "1,234,567" */
Numeral in_short(double number);             /* "1.23 M" */
Numeral as_duration(double seconds);         /* "2.5 h" */
Numeral as_share(double part, double whole); /* "99.9%", never rounded up; a dash for 0 of 0 */
Numeral as_moment(const char *iso_time);     /* "2026-03-01 02:00 UTC" */
Numeral as_figure(double value);             /* "1.23", "12.3", "1,234" */

#endif
