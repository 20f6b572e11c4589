#include "harness/cli/project_build.h"

#include "harness/campaign/build.h"
#include "harness/campaign/revision.h"
#include "harness/campaign/units.h"
#include "harness/cli/campaign.h"
#include "harness/cli/project.h"
#include "harness/cli/survey.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "harness/support/task.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* With $1 the commit. An index of our own lets git rewrite only the files that differ from the last
 * base, so that builds stay incremental. Submodules are taken as they are checked out now. */
static const char check_out[] =
    "set -e; base=\"$PWD/" PROJECT_BASE "\"; mkdir -p \"$base\"\n"
    "tree=$1:$(git rev-parse --show-prefix); store=$(git rev-parse --absolute-git-dir)\n"
    "(cd \"$base\"; GIT_INDEX_FILE=\"$base.index\" git --git-dir=\"$store\" --work-tree=. "
    "read-tree --reset -u --no-recurse-submodules \"$tree\")\n"
    "git -c core.quotePath=off ls-tree -r \"$1\" | sed -n 's/^160000[^\t]*\t//p' |\n"
    "while IFS= read -r module; do\n"
    "  if [ -d \"$module\" ]; then cp -Rp \"./$module/.\" \"$base/$module\"; fi\n"
    "done";

bool project_make_folder(void) {
    static const char ignore[] = PROJECT_FOLDER "/.gitignore";
    if (folder_make(PROJECT_FOLDER) && (file_exists(ignore) || file_write(ignore, "*\n", 2)))
        return true;
    complain("%s: cannot write: %s", ignore, strerror(errno));
    return false;
}

static bool is_named(const Setting *setting, const char *name) {
    return strcmp(setting->section, "subject") == 0 && strcmp(setting->name, name) == 0;
}

static void add_sources(const Settings *settings, StringList *words) {
    for (size_t i = 0; i < settings->count; i++)
        if (is_named(&settings->items[i], "sources"))
            split_command(settings->items[i].value, words);
}

static bool run_build_command(const Settings *settings, Text *problem) {
    const Setting *setting = settings_find(settings, "subject", "build");
    if (!setting)
        return true;
    const Task task = task_run(setting->value, NULL, 0);
    if (task.exit_code == 0)
        return true;
    text_printf(problem, SETTINGS_FILE ":%d: '%s' ended with ", setting->line_number,
                setting->value);
    task_add_ending(&task, problem);
    return false;
}

/* In the current folder. */
static bool build(const Settings *settings, Text *problem) {
    const Setting *compiled = settings_find(settings, "subject", "compiled");
    char *program = campaign_program();
    char *kit = campaign_kit(program);
    BuildRequest request = {.folder = compiled ? compiled->value : PROJECT_COMPILED, .kit = kit};
    add_sources(settings, &request.words);
    const bool is_built = run_build_command(settings, problem) &&
                          (request.words.count == 0 || build_run(&request, problem));
    string_list_free(&request.words);
    free(kit);
    free(program);
    return is_built;
}

bool project_build(void) {
    const Settings *settings = project_settings();
    if (!settings)
        return true;
    Text problem = {0};
    const bool is_built = project_make_folder() && build(settings, &problem);
    if (problem.length)
        complain("%s", text_string(&problem));
    text_free(&problem);
    return is_built;
}

/* By such a path the base would be built from the new source, and excuse its every fault. */
static bool names_folder(const Settings *settings, const char *folder) {
    for (size_t i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (strcmp(setting->section, "subject") == 0 && strstr(setting->value, folder)) {
            complain(SETTINGS_FILE ":%d: --base-revision needs paths that are relative to the "
                                   "project, not '%s'",
                     setting->line_number, folder);
            return true;
        }
    }
    return false;
}

/* A revision from before `arbiter init` has no plugin. */
static void add_lending(const Settings *settings, const char *commit, Text *command) {
    StringList words = {0};
    add_sources(settings, &words);
    for (size_t i = 0; i < words.count; i++) {
        const char *path = words.items[i];
        if (*path == '/' || strstr(path, "../") || !defines_plugin(path))
            continue;
        text_add(command, "\nset --");
        command_add(command, "./%s", path);
        command_add(command, PROJECT_BASE "/%s", path);
        text_printf(command,
                    "\ngit cat-file -e \"%s:$1\" 2>/dev/null || "
                    "{ mkdir -p \"${2%%/*}\"; cp \"$1\" \"$2\"; }",
                    commit);
    }
    string_list_free(&words);
}

static bool build_base(const Settings *settings, const char *commit, const char *home,
                       Text *problem) {
    Text command = {0};
    text_printf(&command, "set -- %s; %s", commit, check_out);
    add_lending(settings, commit, &command);
    const bool is_there =
        task_run(command.data, NULL, 0).exit_code == 0 && chdir(PROJECT_BASE) == 0;
    text_free(&command);
    if (!is_there) {
        text_add(problem, "it could not be checked out");
        return false;
    }
    const bool is_built = build(settings, problem);
    return chdir(home) == 0 && is_built;
}

BaseBuild project_build_revision(const char *revision) {
    const Settings *settings = project_settings();
    Text name = {0}, problem = {0};
    command_add(&name, "%s^{commit}", revision);
    char *commit = git_output(".", "rev-parse --quiet --verify --end-of-options%s", name.data);
    char *home = absolute_path(".");
    BaseBuild outcome = BASE_REFUSED;
    if (!commit)
        complain("--base-revision: git knows no commit '%s' here; a shallow clone must fetch it",
                 revision);
    else if (!names_folder(settings, home))
        outcome = build_base(settings, commit, home, &problem) ? BASE_BUILT : BASE_DOES_NOT_BUILD;
    if (outcome == BASE_DOES_NOT_BUILD)
        complain("the base, %s, does not build: %s", revision, text_string(&problem));
    free(home);
    free(commit);
    text_free(&problem);
    text_free(&name);
    return outcome;
}
