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
        FILL(out, "plot/grid_line", NUMBER("left", LEFT), NUMBER("right", RIGHT), NUMBER("y", y),
             NUMBER("label_x", LEFT - 7), NUMBER("label_y", y + 4),
             NUMBER("value", i * frame->step), TEXT("unit", frame->plot->unit));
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
        FILL(out, "plot/label", NUMBER("x", x), NUMBER("y", HEIGHT - 6),
             TEXT("label", plot->points[i].label.text));
        free_until = x - half - 2 * LETTER_WIDTH;
    }
}

static void add_line(Text *out, const Frame *frame, size_t line) {
    const Plot *plot = frame->plot;
    Text points = {0}, dots = {0};
    for (size_t i = 0; i < plot->count; i++) {
        const PlotPoint *point = &plot->points[i];
        const double x = x_of(plot, i), y = y_of(frame, point->y[line]);
        text_printf(&points, "%.1f,%.1f ", x, y);
        if (plot->lines[line].tone != TONE_IDLE &&
            (plot->count <= MAX_DOTS || i + 1 == plot->count))
            FILL(&dots, "plot/dot", NUMBER("x", x), NUMBER("y", y),
                 TEXT("label", point->label.text), NUMBER("value", point->y[line]),
                 TEXT("unit", plot->unit));
    }
    FILL(out, "plot/line", TEXT("tone", tone_name(plot->lines[line].tone)),
         TEXT("points", text_string(&points)), HTML("dots", &dots));
    text_free(&points);
}

static void add_legend(Text *out, const Plot *plot) {
    for (size_t line = 0; line < COUNT_OF(plot->lines) && plot->lines[line].name; line++)
        FILL(out, "plot/key", TEXT("tone", tone_name(plot->lines[line].tone)),
             TEXT("name", plot->lines[line].name),
             NUMBER("value", plot->points[plot->count - 1].y[line]), TEXT("unit", plot->unit));
}

void add_plot(Text *out, const Plot *plot) {
    const Frame frame = frame_of(plot);
    Text drawing = {0}, legend = {0};
    add_grid(&drawing, &frame);
    add_labels(&drawing, plot);
    for (size_t line = COUNT_OF(plot->lines); line-- > 0;)
        if (plot->lines[line].name)
            add_line(&drawing, &frame, line);
    add_legend(&legend, plot);
    FILL(out, "plot/plot", TEXT("title", plot->title), NUMBER("width", WIDTH),
         NUMBER("height", HEIGHT), HTML("drawing", &drawing), HTML("legend", &legend));
}
