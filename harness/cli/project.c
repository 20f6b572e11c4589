#include "harness/cli/project.h"

#include "harness/campaign/revision.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"
#include "harness/support/output.h"
#include "reports/writers.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Set for all that we start, so that a campaign's own `arbiter check` gets only its command line.
 */
#define NO_SETTINGS_VARIABLE "ARBITER_NO_SETTINGS"

/* Each list of names has a space before and after every word. */
#define SUBJECTS " engine uci xboard script adapter plugin library compiled backend "
#define OWN_CASES " FILE fen moves sweep "

/* If the command line has one of the options on the left, the settings on the right do not apply.
 */
static const struct {
    const char *given, *dropped;
} overrides[] = {
    {SUBJECTS, SUBJECTS},
    {" seconds cases ", " seconds cases "},
    {" base base-revision ", " base base-revision "},
    {OWN_CASES, OWN_CASES "seconds cases require replay base base-revision "},
};

static const char of_the_subject[] = " sources build send perft name ";
static const char of_every_store_command[] = " baseline fail-on build ";

static Settings settings;
static bool is_own_subject;
static char *store_operands[2];

typedef struct {
    const Syntax *syntax;
    const char *command, *section;
    bool runs_subject;
    Text given;          /* the names of the options on the command line, as a list */
    const char *subject; /* on the command line, or NULL */
} Invocation;

static bool is_among(const char *name, const char *list) {
    char *spaced = format_string(" %s ", name);
    const bool found = strstr(list, spaced);
    free(spaced);
    return found;
}

static bool is_any_given(const Invocation *invocation, const char *list) {
    const Syntax *syntax = invocation->syntax;
    for (size_t i = 0; i < syntax->option_count; i++)
        if (is_among(syntax->options[i].name, list) &&
            is_among(syntax->options[i].name, text_string(&invocation->given)))
            return true;
    return is_among("FILE", list) && is_among("FILE", text_string(&invocation->given));
}

static const Option *option_named(const Syntax *syntax, const char *name) {
    for (size_t i = 0; i < syntax->option_count; i++)
        if (strcmp(syntax->options[i].name, name) == 0)
            return &syntax->options[i];
    return NULL;
}

static void note_given(Invocation *invocation, int argc, char **argv) {
    text_add(&invocation->given, " ");
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (!starts_with(argv[i], "--"))
            continue;
        const char *equals = strchr(argv[i], '=');
        char *name = format_string("%.*s", (int)strcspn(argv[i] + 2, "="), argv[i] + 2);
        const Option *option = option_named(invocation->syntax, name);
        const char *value = equals ? equals + 1 : option && !option->flag ? argv[++i] : NULL;
        if (is_among(name, SUBJECTS))
            invocation->subject = value;
        text_printf(&invocation->given, "%s ", name);
        free(name);
    }
}

static bool applies(const Invocation *invocation, const Setting *setting) {
    const bool is_in_own_section = strcmp(setting->section, invocation->section) == 0;
    if (!is_in_own_section && (strcmp(setting->section, "subject") != 0 ||
                               settings_find(&settings, invocation->section, setting->name)))
        return false;
    if (is_among(setting->name, text_string(&invocation->given)))
        return false;
    if (!invocation->runs_subject)
        return is_among(setting->name, of_every_store_command) &&
               option_named(invocation->syntax, setting->name);
    for (size_t i = 0; i < COUNT_OF(overrides); i++)
        if (is_among(setting->name, overrides[i].dropped) &&
            is_any_given(invocation, overrides[i].given))
            return false;
    return is_own_subject || !is_among(setting->name, of_the_subject);
}

/* These are not options, and are read where they are needed. */
static bool is_special(const Setting *setting) {
    return strcmp(setting->section, "subject") == 0
               ? is_among(setting->name, " sources build ")
               : strcmp(setting->section, "campaign") == 0 && strcmp(setting->name, "store") == 0;
}

static bool set_flag(const Option *option, const char *where, const char *value) {
    *option->flag = strcasecmp(value, "yes") == 0 || strcasecmp(value, "true") == 0;
    if (*option->flag || strcasecmp(value, "no") == 0 || strcasecmp(value, "false") == 0)
        return true;
    complain("%s takes yes or no, not '%s'", where, value);
    return false;
}

static bool apply(const Invocation *invocation, const Setting *setting) {
    const Option *option = option_named(invocation->syntax, setting->name);
    char *where = format_string(SETTINGS_FILE ":%d: %s", setting->line_number, setting->name);
    const Setting *last = settings_find(&settings, setting->section, setting->name);
    const bool is_repeatable = option ? option->most_times : strcmp(setting->name, "sources") == 0;
    bool is_sound = false;
    if (!option && !is_special(setting))
        complain("%s is no setting of [%s]; 'arbiter %s --help' lists the options", where,
                 setting->section, invocation->command);
    else if (last != setting && !is_repeatable)
        complain("%s is set again on line %d", where, last->line_number);
    else if (!*setting->value)
        complain("%s has no value", where);
    else if (option && option->flag)
        is_sound = set_flag(option, where, setting->value);
    else
        is_sound = !option || options_assign(option, where, setting->value);
    free(where);
    return is_sound;
}

/* The value of the option that names it; NULL if the settings name none. */
static const char *subject_of_settings(const char *section) {
    const char *subject = settings_find(&settings, "subject", "sources") ? PROJECT_COMPILED : NULL;
    for (const Setting *at = settings.items; at && at < settings.items + settings.count; at++)
        if (is_among(at->name, SUBJECTS) &&
            (strcmp(at->section, "subject") == 0 || strcmp(at->section, section) == 0))
            subject = at->value;
    return subject;
}

static bool apply_all(const Invocation *invocation) {
    const char *subject = subject_of_settings(invocation->section);
    is_own_subject = !invocation->subject || (subject && strcmp(invocation->subject, subject) == 0);
    for (size_t i = 0; i < settings.count; i++)
        if (applies(invocation, &settings.items[i]) && !apply(invocation, &settings.items[i]))
            return false;
    if (!invocation->runs_subject || invocation->subject)
        return true;
    const Setting *compiled = settings_find(&settings, "subject", "compiled");
    if (!subject)
        complain(SETTINGS_FILE ": [subject] names none; add 'sources = ...' or 'engine = ...'");
    else if (settings_find(&settings, "subject", "sources"))
        *option_named(invocation->syntax, "compiled")->text =
            compiled ? compiled->value : PROJECT_COMPILED;
    return subject != NULL;
}

/* `campaign accept ID` has one operand, which is not the store. */
static void supply_store(const Syntax *syntax, Operands *operands) {
    static char usual[] = PROJECT_STORE;
    const Setting *store = settings_find(&settings, "campaign", "store");
    if (operands->count == 1 && syntax->most_operands == 2 && !file_exists(operands->words[0]))
        store_operands[1] = operands->words[0];
    else if (operands->count > 0)
        return;
    store_operands[0] = store ? store->value : usual;
    operands->words = store_operands;
    operands->count++;
}

/* Below a project's top, a command without a subject would check Arbiter itself, and pass. */
static bool is_below_project(const char *command) {
    char *folder = absolute_path(".");
    bool is_found = false, is_at_top = false;
    for (char *end = folder + strlen(folder); end && !is_found && !is_at_top;
         end = strrchr(folder, '/')) {
        *end = '\0';
        char *file = format_string("%s/" SETTINGS_FILE, folder);
        char *git = format_string("%s/.git", folder);
        is_found = file_exists(file);
        is_at_top = file_exists(git);
        free(git);
        free(file);
    }
    if (is_found)
        complain("%s/" SETTINGS_FILE " is above this folder; run 'arbiter %s' there, or pass "
                 "--no-settings",
                 folder, command);
    free(folder);
    return is_found;
}

static bool use_settings(Invocation *invocation, Operands *operands) {
    const bool is_check = strcmp(invocation->section, "check") == 0;
    if (!file_exists(SETTINGS_FILE))
        return !invocation->runs_subject || invocation->subject || (is_check && operands->count) ||
               !is_below_project(invocation->command);
    if (!settings_read(SETTINGS_FILE, &settings))
        return false;
    if (!is_check)
        supply_store(invocation->syntax, operands);
    else if (operands->count)
        text_add(&invocation->given, "FILE ");
    return apply_all(invocation);
}

bool project_parse(const Syntax *syntax, int argc, char **argv, Operands *operands) {
    const bool is_check = strcmp(argv[0], "check") == 0;
    Invocation invocation = {.syntax = syntax,
                             .command = argv[0],
                             .section = is_check ? "check" : "campaign",
                             .runs_subject = is_check || strcmp(argv[0], "campaign run") == 0};
    bool is_ignored = false;
    Syntax whole = *syntax;
    Option *options = allocate(++whole.option_count, sizeof *options);
    memcpy(options, syntax->options, syntax->option_count * sizeof *options);
    options[syntax->option_count] =
        (Option){"no-settings", NULL, "do not read " SETTINGS_FILE, .flag = &is_ignored};
    whole.options = options;
    note_given(&invocation, argc, argv);
    const bool is_parsed =
        options_parse(&whole, argc, argv, operands) &&
        (is_ignored || getenv(NO_SETTINGS_VARIABLE) || use_settings(&invocation, operands));
    setenv(NO_SETTINGS_VARIABLE, "1", true);
    free(options);
    text_free(&invocation.given);
    return is_parsed;
}

const Settings *project_settings(void) {
    return is_own_subject ? &settings : NULL;
}

void project_sarif(const json_t *report, Text *out) {
    char *top = repository_of(".");
    char *prefix = git_output(".", "rev-parse --show-prefix");
    char *here = absolute_path(".");
    char *fallback = format_string("%s" SETTINGS_FILE, prefix ? prefix : "");
    report_sarif(report, &(SarifPlaces){top ? top : here, fallback}, out);
    free(fallback);
    free(here);
    free(prefix);
    free(top);
}
