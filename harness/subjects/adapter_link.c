#include "harness/subjects/adapter_link.h"

#include "harness/subjects/kinds.h"
#include "harness/subjects/library.h"
#include "harness/subjects/plugin.h"
#include "harness/support/platform.h"

#include <string.h>

void add_request(Adapter *adapter, Request request, const char *argument) {
    Text *batch = &adapter->batch;
    text_add(batch, request_name(request));
    text_add(batch, *argument ? " " : "");
    const size_t length = strcspn(argument, "\r\n");
    const size_t room = request == REQUEST_READPGN ? length : LONGEST_REQUEST - 16;
    text_add_bytes(batch, argument, length < room ? length : room);
    text_add(batch, "\n");
    adapter->batched++;
}

void begin_batch(Adapter *adapter) {
    text_clear(&adapter->batch);
    adapter->batched = 0;
}

void send_batch(Adapter *adapter) {
    adapter->unserved = adapter->batch.data;
    if (!adapter->plugin)
        child_send(&adapter->child, adapter->batch.data);
}

/* The body of the next reply, or NULL with what came instead in `event`. */
const char *await_reply(Adapter *adapter, double deadline, Reply *reply, ChildEvent *event) {
    if (adapter->plugin) {
        const char *request = adapter->unserved;
        adapter->unserved = strchr(request, '\n');
        *adapter->unserved++ = '\0';
        return reply_find(host_reply(adapter->host, request), reply);
    }
    char *line;
    while ((*event = child_read(&adapter->child, deadline, &line)) == CHILD_LINE) {
        const char *body = reply_find(line, reply);
        if (body)
            return body;
    }
    return NULL;
}

static bool launch(Adapter *adapter, Answer *answer) {
    const SubjectSpec *spec = &adapter->subject.spec;
    if (adapter->plugin) {
        adapter->host = host_open(adapter->plugin);
        return true;
    }
    if (spec->is_library)
        return library_start(&adapter->child, spec->target, answer);
    if (spec->kind == SUBJECT_COMPILED)
        return compiled_start(&adapter->child, spec->target, answer);
    if (spec->kind == SUBJECT_ADAPTER)
        return child_start_shell(&adapter->child, spec->target, NULL, answer);
    const char *program = platform_own_program();
    const char *const argv[] = {program, PLUGIN_HOST_COMMAND, spec->target, NULL};
    return program ? child_start(&adapter->child, argv, answer)
                   : child_start_shell(&adapter->child, "arbiter", argv + 1, answer);
}

void stop_adapter(Adapter *adapter) {
    child_stop(&adapter->child);
    if (adapter->host)
        host_close(adapter->host);
    adapter->host = NULL;
    adapter->held.valid = false;
}

bool greet_adapter(Adapter *adapter, Greeting *greeting, Answer *answer) {
    adapter->held.valid = false;
    if (!launch(adapter, answer))
        return false;
    begin_batch(adapter);
    add_request(adapter, REQUEST_HELLO, "1");
    send_batch(adapter);
    Reply reply = REPLY_OK;
    ChildEvent event = CHILD_LINE;
    const char *body = await_reply(adapter, child_start_deadline(&adapter->child), &reply, &event);
    if (!body) {
        child_fail_to_greet(&adapter->child, event, answer);
        return false;
    }
    *greeting = greeting_read(body);
    if (reply == REPLY_OK && greeting->version == PROTOCOL_VERSION)
        return true;
    char words[sizeof answer->text];
    snprintf(words, sizeof words,
             "it must answer 'hello 1' with '@ok 1' and the requests that it knows, not '%s %.80s'",
             reply_mark(reply), body);
    stop_adapter(adapter);
    return answer_fail(answer, REPLY_UNSUPPORTED, "", words);
}

void refuse_extra_replies(Adapter *adapter, Answer *answer) {
    Child *child = &adapter->child;
    char *line;
    Reply reply;
    while (child_is_running(child) && child_holds_line(child) &&
           child_read(child, 0, &line) == CHILD_LINE)
        if (reply_find(line, &reply))
            answer_fail(answer, REPLY_GARBLED, "extra reply", line);
}
