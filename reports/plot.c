#include "reports/plot.h"

#include "harness/support/memory.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 170, LEFT = 46, RIGHT = 308, TOP = 12, BOTTOM = 146 };
enum { MAX_DOTS = 40 };
static const double LETTER_WIDTH = 7;

typedef struct {
    const Plot *plot;
    double step, top; /* of the vertical axis */
} Frame;

/* At most four steps of 1, 2 or 5 times a power of ten, or quarters of a hundred. */
static Frame frame_of(const Plot *plot) {
    double most = 1;
    for (size_t i = 0; i < plot->count; i++)
        most = fmax(most, fmax(plot->points[i].y[0], plot->points[i].y[1]));
    const double power = pow(10, fmax(0, floor(log10(most / 4))));
    const double least = most / 4 / power;
    const double factor = least <= 1                  ? 1
                          : least <= 2                ? 2
                          : least <= 2.5 && power > 1 ? 2.5
                          : least <= 5                ? 5
                                                      : 10;
    const double step = factor * power;
    return (Frame){plot, step, step * ceil(most / step)};
}

static double x_of(const Plot *plot, size_t index) {
    const double first = plot->points[0].x, span = plot->points[plot->count - 1].x - first;
    return (double)LEFT +
           (RIGHT - LEFT) * (span > 0 ? (plot->points[index].x - first) / span : 0.5);
}

static double y_of(const Frame *frame, double value) {
    return (double)BOTTOM - (BOTTOM - TOP) * value / frame->top;
}

static void add_grid(Text *out, const Frame *frame) {
    for (int i = 0; i <= (int)round(frame->top / frame->step); i++) {
        const double y = y_of(frame, i * frame->step);
        markup_printf(out,
                      "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                      "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s%s</text>\n",
                      LEFT, y, RIGHT, LEFT - 7, y + 4, in_short(i * frame->step).text,
                      frame->plot->unit);
    }
}

/* From the last point backwards, as many labels as have room. */
static void add_labels(Text *out, const Plot *plot) {
    double free_until = WIDTH;
    for (size_t i = plot->count; i-- > 0;) {
        const double half = LETTER_WIDTH * (double)strlen(plot->points[i].label.text) / 2;
        const double x =
            i + 1 < plot->count ? x_of(plot, i) : fmin(x_of(plot, i), (double)WIDTH - half);
        if (x + half > free_until)
            continue;
        markup_printf(out, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>", x,
                      HEIGHT - 6, plot->points[i].label.text);
        free_until = x - half - 2 * LETTER_WIDTH;
    }
}

static void add_line(Text *out, const Frame *frame, size_t line) {
    const Plot *plot = frame->plot;
    markup_printf(out, "<g class=\"%s\"><polyline points=\"", tone_name(plot->lines[line].tone));
    for (size_t i = 0; i < plot->count; i++)
        markup_printf(out, "%.1f,%.1f ", x_of(plot, i), y_of(frame, plot->points[i].y[line]));
    text_add(out, "\"/>");
    const size_t first_dot = plot->count <= MAX_DOTS ? 0 : plot->count - 1;
    for (size_t i = first_dot; i < plot->count && plot->lines[line].tone != TONE_IDLE; i++) {
        const PlotPoint *point = &plot->points[i];
        markup_printf(out,
                      "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\"><title>%s: %s%s</title></circle>",
                      x_of(plot, i), y_of(frame, point->y[line]), point->label.text,
                      in_short(point->y[line]).text, plot->unit);
    }
    text_add(out, "</g>\n");
}

static void add_legend(Text *out, const Plot *plot) {
    text_add(out, "<figcaption class=\"legend\">");
    for (size_t line = 0; line < COUNT_OF(plot->lines) && plot->lines[line].name; line++)
        markup_printf(out, "<span><i class=\"key %s\"></i>%s: %s%s</span>",
                      tone_name(plot->lines[line].tone), plot->lines[line].name,
                      in_short(plot->points[plot->count - 1].y[line]).text, plot->unit);
    text_add(out, "</figcaption>");
}

void add_plot(Text *out, const Plot *plot) {
    const Frame frame = frame_of(plot);
    markup_printf(out,
                  "<figure class=\"card\"><h4>%s</h4>\n<svg class=\"plot\" viewBox=\"0 0 %d %d\" "
                  "role=\"img\" aria-label=\"Plot: %s\">\n",
                  plot->title, WIDTH, HEIGHT, plot->title);
    add_grid(out, &frame);
    add_labels(out, plot);
    for (size_t line = COUNT_OF(plot->lines); line-- > 0;)
        if (plot->lines[line].name)
            add_line(out, &frame, line);
    text_add(out, "</svg>");
    add_legend(out, plot);
    text_add(out, "</figure>\n");
}
