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

/* For calling the table directly. After such a call, the next request must load a game. */
void *host_game(const Host *host);

/* What a member of the table writes, or NULL if it fails; it lasts until the next call. So many
 * bytes may be read from any place in it. */
enum { HOST_TEXT_PADDING = 8 };
typedef arb_plugin_result (*Writer)(void *game, char *text, size_t size);
const char *host_text(Host *host, Writer writer);

/* Replies to each line of `input` until it ends. */
void host_serve(const arb_plugin *plugin, FILE *input, FILE *output);

#endif
