/* The adapter's side of the protocol, on top of a plugin's table. It serves users' plugins and our
 * own reference alike. */
#ifndef HARNESS_SUBJECTS_HOST_H
#define HARNESS_SUBJECTS_HOST_H

#include "harness/support/text.h"

#include <arbiter/plugin.h>

#include <stdio.h>

typedef struct Host Host;

/* Why the table cannot be used, or NULL. */
const char *plugin_defect(const arb_plugin *plugin);

/* The table must have no defect. It is copied. */
Host *host_open(const arb_plugin *plugin);
void host_close(Host *host);

/* The reply to one request, without a newline; it lasts until the next call. */
const char *host_reply(Host *host, const char *request);

/* Replies to each line of `input` until it ends. */
void host_serve(const arb_plugin *plugin, FILE *input, FILE *output);

#endif
