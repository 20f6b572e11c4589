#include "harness/campaign/stored_cases.h"

#include "harness/campaign/store.h"
#include "harness/campaign/targets.h"
#include "harness/cases/fuzz_input.h"
#include "harness/findings/replay.h"
#include "harness/support/files.h"
#include "harness/support/memory.h"

#include <stdlib.h>

static void add_input(Target target, const Text *bytes, QuestionList *list) {
    Input input = {0};
    input_decode((const uint8_t *)text_string(bytes), bytes->length, targets[target].most_plies,
                 &input);
    question_list_add(
        list,
        &(Question){.topic = TOPIC_COUNT, .test_case = input.test_case, .depth = input.depth});
    case_free(&input.test_case);
}

/* Fixed ones too: a pull request may bring one back. */
static void add_finding(const json_t *json, QuestionList *list) {
    const Target target = target_named(text_of(json, "target"));
    Text text = {0};
    Finding finding;
    if (json_object_get(json, "input")) {
        if (target < TARGET_COUNT && target_takes_cases(target) &&
            hex_decode(text_of(json, "input"), &text))
            add_input(target, &text, list);
    } else if (finding_from_json(json, &finding, &text)) {
        const Question question = finding_question(&finding);
        question_list_add(list, &question);
        finding_free(&finding);
    }
    text_free(&text);
}

static void add_corpus(const char *corpus, Target target, QuestionList *list) {
    char *folder = format_string("%s/%s", corpus, targets[target].name);
    StringList paths = {0};
    Text bytes = {0};
    folder_list(folder, &paths);
    for (size_t i = 0; i < paths.count; i++)
        if (file_read(paths.items[i], SIZE_MAX, &bytes))
            add_input(target, &bytes, list);
    text_free(&bytes);
    string_list_free(&paths);
    free(folder);
}

bool stored_cases_read(const char *path, QuestionList *list) {
    Store *store = store_open(path, false);
    if (!store)
        return false;
    json_t *rows = store_findings(store, NULL, NULL);
    for (size_t i = 0; i < json_array_size(rows); i++)
        add_finding(json_object_get(json_array_get(rows, i), "finding"), list);
    json_decref(rows);
    const bool is_read = !store->database.failed;
    store_close(store);

    char *folder = format_string("%s/corpus", path);
    StringList corpora = {0};
    folder_list(folder, &corpora);
    for (size_t i = 0; i < corpora.count; i++)
        for (Target target = 0; target < TARGET_COUNT; target++)
            if (target_takes_cases(target))
                add_corpus(corpora.items[i], target, list);
    string_list_free(&corpora);
    free(folder);
    return is_read;
}
