#include "harness/campaign/campaign.h"
#include "harness/campaign/summary.h"

#include <stdlib.h>
#include <string.h>

/* Opening our own store again and closing it would drop this process's locks. */
static bool is_same_store(const Store *store, const char *path) {
    char *real = realpath(path, NULL);
    const bool same = real && strcmp(real, store->path) == 0;
    free(real);
    return same;
}

bool campaign_merge(Store *store, const char *path, StringList *inconclusive_reasons) {
    if (is_same_store(store, path))
        return true;
    Store *source = store_open(path, false);
    const bool merged = source && store_merge(store, source);
    if (merged) {
        json_t *runs = database_query(&source->database, "latest-runs", NULL);
        for (size_t i = 0; i < json_array_size(runs); i++)
            if (strcmp(text_of(json_array_get(runs, i), "state"), "running") == 0)
                add_inconclusive_reason(inconclusive_reasons,
                                        "%s is still running; merge it again when it has ended",
                                        path);
        json_decref(runs);
        summary_add_inconclusive_reasons(source, inconclusive_reasons);
    }
    store_close(source);
    return merged;
}
