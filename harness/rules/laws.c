#include "harness/rules/laws.h"

#include "harness/support/text.h"

#include <string.h>

static const struct {
    const char *article, *title, *statement;
} laws[LAW_COUNT] = {
#define LAW(id, ...) [LAW_##id] = {__VA_ARGS__},
#include "harness/rules/laws.def"
#undef LAW
};

const char *law_article(Law law) {
    return laws[law].article;
}

const char *law_title(Law law) {
    return laws[law].title;
}

static Law nearest(const char *article, bool needs_title) {
    Law found = NO_LAW;
    size_t longest = 0;
    for (Law law = NO_LAW; article && law < LAW_COUNT; law++) {
        const size_t length = laws[law].article ? strlen(laws[law].article) : 0;
        if (length > longest && (needs_title ? laws[law].title : laws[law].statement) &&
            starts_with(article, laws[law].article) && strchr(".", article[length])) {
            longest = length;
            found = law;
        }
    }
    return found;
}

Law titled_law(const char *article) {
    const Law law = nearest(article, false);
    return law == LAW_PROMOTION_CHOICE || law == LAW_PROMOTION_EFFECT ? LAW_PROMOTION
                                                                      : nearest(article, true);
}

const char *law_statement(const char *article) {
    return laws[nearest(article, false)].statement;
}

const char *law_part(const char *article) {
    return starts_with(article, "II") ? "Guidelines " : *article == 'C' ? "Appendix " : "";
}
