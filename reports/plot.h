/* A line plot as a card with SVG. Its vertical axis starts at zero. */
#ifndef REPORTS_PLOT_H
#define REPORTS_PLOT_H

#include "reports/widgets.h"

typedef struct {
    double x;
    Numeral label; /* of x */
    double y[2];   /* one for each line */
} PlotPoint;

typedef struct {
    const char *title;
    const char *unit; /* after each value */
    struct {
        const char *name; /* NULL: no such line */
        Tone tone;        /* TONE_IDLE is a dashed guide */
    } lines[2];
    const PlotPoint *points; /* by rising x; at least one */
    size_t count;
} Plot;

void add_plot(Text *out, const Plot *plot);

#endif
