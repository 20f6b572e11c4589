#include "harness/subjects/plugin.h"

#include "harness/subjects/host.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

const arb_plugin *plugin_load(const char *path, Text *problem) {
    /* Without a slash, dlopen would look everywhere but here. */
    char *file = format_string("%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    free(file);
    if (!library) {
        text_add(problem, dlerror());
        return NULL;
    }
    const void *symbol = dlsym(library, "arb_plugin_entry");
    if (!symbol) {
        text_add(problem, "it does not export arb_plugin_entry; include <arbiter/plugin.h> where "
                          "that is defined");
        return NULL;
    }
    const arb_plugin *(*entry)(void);
    memcpy(&entry, &symbol, sizeof entry);
    const arb_plugin *plugin = entry();
    const char *defect = plugin_defect(plugin);
    text_add(problem, defect ? defect : "");
    return defect ? NULL : plugin;
}
