/* The line to an adapter: starting it, and trading batches of requests for replies. At the other
 * end is an adapter, a child that hosts a plugin, or a host in this process. */
#ifndef HARNESS_SUBJECTS_ADAPTER_LINK_H
#define HARNESS_SUBJECTS_ADAPTER_LINK_H

#include "harness/subjects/answer.h"
#include "harness/subjects/child.h"
#include "harness/subjects/host.h"
#include "harness/subjects/protocol.h"

typedef struct {
    Subject subject;
    unsigned requests;        /* bits by Request: what it declared */
    const arb_plugin *plugin; /* in this process, or NULL */
    Host *host;
    HeldGame held;
    Text batch;     /* requests, a line each */
    size_t batched; /* how many */
    char *unserved; /* in this process: the first of them without a reply */
    Text body;      /* of the last reply to adapter_request */
    Child child;
} Adapter;

void begin_batch(Adapter *adapter);
void add_request(Adapter *adapter, Request request, const char *argument);
void send_batch(Adapter *adapter);

/* The body of the next reply, or NULL with what came instead in `event`. */
const char *await_reply(Adapter *adapter, double deadline, Reply *reply, ChildEvent *event);

/* Fails `answer` as garbled if more replies have come than were asked for. */
void refuse_extra_replies(Adapter *adapter, Answer *answer);

/* Starts it and says hello. On failure, fills `answer`. */
bool greet_adapter(Adapter *adapter, Greeting *greeting, Answer *answer);
void stop_adapter(Adapter *adapter);

#endif
