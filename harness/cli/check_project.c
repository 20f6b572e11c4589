#include "harness/cli/check_project.h"

#include "harness/campaign/stored_cases.h"
#include "harness/campaign/suspects.h"
#include "harness/campaign/units.h"
#include "harness/cli/project.h"
#include "harness/cli/project_build.h"
#include "harness/support/files.h"
#include "harness/support/output.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SLOWDOWN = 25, MOST_LOCATED = 5 };

static bool is_relative(const char *path) {
    return *path != '/' && *path != '~' && !starts_with(path, "..");
}

/* Whether the command would start the same program from any folder. */
static bool is_outside_project(const char *command) {
    StringList words = {0};
    split_command(command, &words);
    bool is_outside = !settings_find(project_settings(), "subject", "build");
    for (size_t i = 0; i < words.count; i++)
        is_outside &= !is_relative(words.items[i]) || !file_exists(words.items[i]);
    string_list_free(&words);
    return is_outside;
}

/* The subject as it is in PROJECT_BASE, or NULL if it is no part of the project. */
static char *target_in_base(const SubjectSpec *spec) {
    const char *equals = strchr(spec->target, '=');
    if (spec->is_library)
        return equals && is_relative(equals + 1)
                   ? format_string("%.*s=" PROJECT_BASE "/%s", (int)(equals - spec->target),
                                   spec->target, equals + 1)
                   : NULL;
    if (spec->kind == SUBJECT_PLUGIN || spec->kind == SUBJECT_COMPILED)
        return is_relative(spec->target) ? format_string(PROJECT_BASE "/%s", spec->target) : NULL;
    return spec->kind == SUBJECT_BACKEND || is_outside_project(spec->target)
               ? NULL
               : format_string("cd " PROJECT_BASE " && %s", spec->target);
}

static bool build_base(ProjectOptions *project, CheckOptions *check) {
    if (!project_settings()) {
        complain("--base-revision builds the subject of " SETTINGS_FILE "; 'arbiter init' writes "
                 "one, or give an older build as --base");
        return false;
    }
    project->built_base = target_in_base(&check->subject);
    if (!project->built_base) {
        complain("--base-revision: '%s' names nothing in this project, so it would be its own "
                 "base; give its relative path%s",
                 check->subject.target, check->subject.is_library ? ", as in NAME=." : "");
        return false;
    }
    const BaseBuild outcome = project_build_revision(project->base_revision);
    check->base.target = outcome == BASE_BUILT ? project->built_base : NULL;
    check->base.is_optional = true;
    if (outcome == BASE_DOES_NOT_BUILD)
        string_list_printf(&project->notes,
                           "every finding counts, and speed was not compared: the base, %s, does "
                           "not build",
                           project->base_revision);
    return outcome != BASE_REFUSED;
}

/* Before the first night there is no store, and a pull request must not fail for that. */
static bool read_store(ProjectOptions *project, CheckOptions *check) {
    if (file_exists(project->store))
        return stored_cases_read(project->store, &check->stored);
    string_list_printf(&project->notes, "nothing was replayed: there is no store %s yet",
                       project->store);
    return true;
}

static bool options_fit(const ProjectOptions *project) {
    if (project->base && project->base_revision)
        complain("give --base or --base-revision, but only one of them");
    else if (project->base && !project->base[strspn(project->base, " \t")])
        complain("the base is empty; name an older build, as in --base ./old-engine");
    else
        return true;
    return false;
}

bool check_project_prepare(ProjectOptions *project, CheckOptions *check) {
    check->base.target = project->base;
    check->base.slowdown = project->has_slowdown ? project->slowdown
                           : check->single       ? 0
                                                 : DEFAULT_SLOWDOWN;
    return options_fit(project) && (!project->store || read_store(project, check)) &&
           project_build() && (!project->base_revision || build_base(project, check));
}

void check_project_finish(const ProjectOptions *project, const CheckOptions *check,
                          Result *result) {
    for (size_t i = 0; i < project->notes.count; i++)
        string_list_add(&result->notes, project->notes.items[i]);
    if (check->subject.kind != SUBJECT_COMPILED || project->no_suspects)
        return;
    for (size_t i = 0; i < result->findings.count && i < MOST_LOCATED; i++) {
        Finding *finding = &result->findings.items[i];
        if (!finding->known && !finding->suspects)
            finding->suspects = suspects_find(check->subject.target, finding);
    }
}

void check_project_free(ProjectOptions *project, CheckOptions *check) {
    question_list_free(&check->stored);
    free(project->built_base);
    string_list_free(&project->notes);
}
