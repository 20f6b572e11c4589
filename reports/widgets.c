#include "reports/widgets.h"

const char *tone_name(Tone tone) {
    static const char *const names[] = {[TONE_GOOD] = "good",
                                        [TONE_BAD] = "bad",
                                        [TONE_WARN] = "warn",
                                        [TONE_IDLE] = "idle",
                                        [TONE_INFO] = "info"};
    return names[tone];
}

void add_section(Page *page, const char *id, const char *title, Text *content) {
    if (content->length > 0) {
        FILL(&page->navigation, "widgets/link", TEXT("id", id), TEXT("title", title));
        FILL(&page->body, "widgets/section", TEXT("id", id), TEXT("title", title),
             HTML("content", content));
    }
    text_free(content);
}

static double percent(double share) {
    return share > 1 ? 100 : share > 0 ? 100 * share : 0;
}

Text meter(Tone tone, double share, double low, double high) {
    Text html = {0};
    FILL(&html, "widgets/meter", TEXT("tone", tone_name(tone)), NUMBER("filled", percent(share)),
         NUMBER("has_whisker", high > low), NUMBER("low", percent(low)),
         NUMBER("spread", percent(high) - percent(low)));
    return html;
}
