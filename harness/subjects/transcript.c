#include "harness/subjects/transcript.h"

#include "harness/support/output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void complain_once(const char *path) {
    static atomic_flag complained = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&complained))
        complain("%s: cannot write: %s; the transcript is incomplete", path, strerror(errno));
}

bool transcript_begin(const char *path, Text *problem) {
    if (!path || strcmp(path, "-") == 0)
        return true;
    FILE *file = fopen(path, "w");
    if (file && fclose(file) == 0)
        return true;
    text_printf(problem, "%s: cannot write: %s", path, strerror(errno));
    return false;
}

Transcript transcript_open(const char *path) {
    if (!path)
        return (Transcript){NULL, -1};
    const int descriptor = strcmp(path, "-") == 0 ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)
                                                  : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0)
        complain_once(path);
    return (Transcript){path, descriptor};
}

void transcript_close(Transcript *transcript) {
    if (transcript->descriptor >= 0 && close(transcript->descriptor) != 0)
        complain_once(transcript->path);
    transcript->descriptor = -1;
}

void transcript_add(const Transcript *transcript, long process, char mark, const char *bytes,
                    size_t length) {
    if (transcript->descriptor < 0)
        return;
    Text entry = {0}, line = {0};
    for (const char *end = bytes + length; bytes < end; bytes += line.length + 1) {
        const char *newline = memchr(bytes, '\n', (size_t)(end - bytes));
        text_clear(&line);
        text_add_bytes(&line, bytes, (size_t)((newline ? newline : end) - bytes));
        text_printf(&entry, "%ld %c ", process, mark);
        text_add_printable(&entry, line.data);
        text_add(&entry, "\n");
    }
    /* All at once, so that jobs do not mix their lines. After a short write, the next says why. */
    for (size_t done = 0; done < entry.length;) {
        const ssize_t count = write(transcript->descriptor, entry.data + done, entry.length - done);
        if (count < 0 && errno != EINTR) {
            complain_once(transcript->path);
            break;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    text_free(&entry);
    text_free(&line);
}
