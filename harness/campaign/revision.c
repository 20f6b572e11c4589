#include "harness/campaign/revision.h"

#include "harness/support/files.h"
#include "harness/support/output.h"
#include "harness/support/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A hook's environment would send git to the user's repository instead of `folder`. */
char *git_output(const char *folder, const char *format, ...) {
    Text command = {0}, output = {0};
    text_add(&command, "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; exec 2>/dev/null; git -C");
    command_add(&command, "%s", folder);
    text_add(&command, " ");
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    char *line = NULL;
    if (task_read(command.data, &output))
        line =
            format_string("%.*s", (int)output.length - (output.length > 0), text_string(&output));
    text_free(&command);
    text_free(&output);
    return line;
}

char *repository_of(const char *path) {
    struct stat status;
    char *folder = absolute_path(path);
    if (stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        folder[file_name_of(folder) - folder] = '\0';
    char *top = git_output(folder, "rev-parse --show-toplevel");
    free(folder);
    return top;
}

char *revision_of_tree(const char *folder) {
    return git_output(folder, "describe --always --dirty");
}

/* When the program was built; 0 unless it is a binary in the repository that git does not track. */
static time_t time_of_build(const char *command) {
    char *word = format_string("%.*s", (int)strcspn(command, " "), command);
    char *path = absolute_path(word), *top = repository_of(".");
    Text quoted = {0};
    command_add(&quoted, "%s", path);
    char *tracked = git_output(".", "ls-files --error-unmatch%s", quoted.data);
    char magic[5] = "";
    struct stat status = {0};
    FILE *file = top && starts_with(path, top) && !tracked ? fopen(path, "rb") : NULL;
    if (file && fgets(magic, sizeof magic, file) && strcmp(magic, "\177ELF") == 0)
        fstat(fileno(file), &status);
    if (file)
        fclose(file);
    text_free(&quoted);
    free(tracked);
    free(top);
    free(path);
    free(word);
    return status.st_mtime;
}

/* The place in HEAD's log, newest first, of what was checked out at `built`. A commit leaves the
 * files as they are, so it counts as what was built unless another move came first. */
static size_t place_in_reflog(time_t built) {
    char *log = git_output(".", "reflog -n 1000 --date=unix --format='%%gd %%gs'");
    size_t place = 0, count = 0;
    for (const char *line = log; line && starts_with(line, "HEAD@{"); count++) {
        char *rest;
        if (strtoll(line + strlen("HEAD@{"), &rest, 10) <= built)
            break;
        place = starts_with(rest, "} commit") ? place : count + 1;
        line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL;
    }
    free(log);
    return place;
}

char *revision_of_program(const char *command) {
    const time_t built = command ? time_of_build(command) : 0;
    const size_t place = built ? place_in_reflog(built) : 0;
    char *now = revision_of_tree(".");
    char *then = place ? git_output(".", "describe --always 'HEAD@{%zu}'", place) : NULL;
    if (then && now && !starts_with(now, then))
        complain("%s was built at %s, and the tree is now at %s; findings get the first", command,
                 then, now);
    free(then ? now : NULL);
    return then ? then : now;
}
